import { FileUp } from "lucide";
import { useRef, useState } from "preact/hooks";
import { type Imported, importGames, type Listing, messageOf } from "../api";
import { count } from "../game";
import { useWindowEvent } from "../hooks";
import { Button, Dialog, Icon, Problem } from "../parts/controls";
import { notify } from "../parts/toast";
import { storageFault } from "./database";
import { type Kept, newKept } from "./kept";
import { addGames, edit, fetchGame, type Parcel } from "./store";

/** The server's limit, checked here too: a browser may not show a refusal that comes in mid-upload. */
const maxBytes = 16 << 20;

const known = (value: string) => (/^[?.*]*$/.test(value) ? "" : value);

/** Adds a file's games to the library, and returns what the user should hear. */
async function keepList({ id, games = [], notes = [], more }: Imported, name: string) {
  const added = Date.now();
  const parcel = ({ number, pgn = "", ...listing }: Listing): Parcel => {
    const place = { id: `${id}-${number}`, added, file: { id, name, number }, opening: listing.opening };
    const told = { white: known(listing.white), black: known(listing.black), result: known(listing.result) };
    const entry = { ...listing, ...told, event: known(listing.event), date: known(listing.date), ...place };
    return { entry, game: { ...place, revision: 0, pgn } };
  };
  const fresh = await addGames(games.map(parcel)).catch((error) => {
    throw new Error(`${storageFault(error)} No game of the file was added, and none of yours was lost.`);
  });
  const broken = games.filter(({ problem }) => problem).length;
  return [
    fresh ? `Added ${count(fresh, "game")}.` : "These games are in the library already.",
    broken > 0 && `${count(broken, "game")} cannot be read; the list says why.`,
    more && `The file has more: only its first ${count(games.length, "game")} were read.`,
    ...notes,
  ].filter((note) => typeof note === "string");
}

/** Adds one game, unless it is there just as it came. */
async function keepGame(fresh: Kept, contentID: string) {
  const present = await fetchGame(contentID).catch(() => undefined);
  if (present && present.revision <= 1) return present;
  const kept = present ? fresh : { ...fresh, id: contentID };
  void edit(kept);
  return kept;
}

interface Handlers {
  onGame: (kept: Kept) => void;
  onList: (fileID: string) => void;
}

/** Opens FEN or PGN that is pasted or dropped anywhere on the page, or chosen in a dialog. */
export function useImporter({ onGame, onList }: Handlers) {
  const [dialog, setDialog] = useState<{ error?: string }>();
  const [dragging, setDragging] = useState(false);
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  /** Returns the notes on a file. */
  async function keep(file: Blob) {
    if (file.size > maxBytes) throw new Error(`The file is too large: the limit is ${maxBytes >> 20} MiB`);
    const found = await importGames(file);
    if (found.game) {
      onGame(await keepGame({ ...newKept(found.game), opening: found.opening }, found.id));
      return found.notes ?? [];
    }
    const notes = await keepList(found, file instanceof File ? file.name : "Pasted games");
    onList(found.id);
    return notes;
  }

  async function open(files: Blob[]) {
    const notes = [];
    const errors = [];
    for (const file of files) {
      const label = files.length > 1 && file instanceof File ? `${file.name}: ` : "";
      try {
        notes.push(...(await keep(file)).map((note) => label + note));
      } catch (error) {
        errors.push(label + messageOf(error));
      }
    }
    setDialog(errors.length ? { error: errors.join("\n") } : undefined);
    if (!errors.length) setText("");
    if (notes.length) notify(notes.join("\n"));
  }

  function receive(event: Event, data: DataTransfer | null) {
    const files = [...(data?.files ?? [])];
    const pasted = data?.getData("text") ?? "";
    const typing = event.target instanceof Element && event.target.matches("textarea:read-write, input:read-write");
    if (!files.length && (typing || !pasted.trim())) return;
    event.preventDefault();
    if (!files.length && pasted.length < 100_000) setText(pasted); // so that a mistake can be mended
    open(files.length ? files : [new Blob([pasted])]);
  }
  useWindowEvent("paste", (event) => receive(event, event.clipboardData));
  useWindowEvent("drop", (event) => {
    setDragging(false);
    receive(event, event.dataTransfer);
  });
  useWindowEvent("dragover", (event) => {
    event.preventDefault();
    setDragging(true);
  });
  useWindowEvent("dragleave", (event) => setDragging(event.relatedTarget !== null));

  const view = (
    <>
      {dialog && (
        <Dialog title="Open games or a position" onClose={() => setDialog(undefined)}>
          <textarea
            aria-label="PGN or FEN"
            placeholder="Paste a PGN or a FEN"
            spellcheck={false}
            autofocus
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          {dialog.error && <Problem text={dialog.error} />}
          <div class="actions">
            <Button kind="outline" icon={FileUp} onClick={() => picker.current?.click()}>
              Choose a file
            </Button>
            <Button kind="primary" disabled={!text.trim()} onClick={() => open([new Blob([text])])}>
              Open
            </Button>
          </div>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ currentTarget: input }) => {
              if (input.files?.length) open([...input.files]);
              input.value = "";
            }}
          />
        </Dialog>
      )}
      {dragging && (
        <div class="drop-zone">
          <Icon icon={FileUp} />
          Drop a PGN or FEN to open it
        </div>
      )}
    </>
  );
  return { view, show: () => setDialog({}) };
}
