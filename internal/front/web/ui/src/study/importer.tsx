import { FileUp } from "lucide";
import { useRef, useState } from "preact/hooks";
import { type Game, type Imported, importGames, type Listing, messageOf } from "../api";
import { useWindowEvent } from "../hooks";
import { Button, Dialog, Icon, Problem } from "../parts/controls";
import { notify } from "../parts/toast";

/** The server's limit, checked here too: a browser may not show a refusal that comes in mid-upload. */
const maxBytes = 16 << 20;
const maxShown = 200;

function GameList({ found, onPick }: { found: Imported; onPick: (number: number) => void }) {
  const { games = [] } = found;
  const [filter, setFilter] = useState("");
  const words = filter.toLowerCase().split(/\s+/);
  const text = (g: Listing) => `${g.number} ${g.white} ${g.black} ${g.event} ${g.date}`.toLowerCase();
  const matches = games.filter((game) => words.every((word) => text(game).includes(word)));
  const total = games.length.toLocaleString("en");
  return (
    <>
      <input
        type="search"
        aria-label="Filter the games"
        placeholder={`Filter ${total} games by player or event`}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="game-list">
        {matches.slice(0, maxShown).map(({ number, white, black, result, event, date, problem }) => (
          <button type="button" key={number} disabled={!!problem} onClick={() => onPick(number)}>
            <span class="number">{number}</span>
            <strong>{problem ? "Cannot be read" : `${white || "White"} – ${black || "Black"}`}</strong>
            <span>{result.replaceAll("1/2", "½")}</span>
            <small>{problem ?? [event, date.replaceAll(".??", "")].filter((t) => /[^?]/.test(t)).join(" · ")}</small>
          </button>
        ))}
      </div>
      {matches.length > maxShown && <p class="hint">Showing {maxShown}. Filter to find the others.</p>}
      {found.more && <p class="hint">Only the first {total} games of the file are listed.</p>}
    </>
  );
}

/** Opens a FEN or PGN that is pasted or dropped anywhere on the page, or chosen in a dialog. */
export function useImporter(onOpen: (game: Game, notes?: string[]) => void) {
  const [dialog, setDialog] = useState<{ file?: Blob; found?: Imported; error?: string }>();
  const [dragging, setDragging] = useState(false);
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  async function open(file: Blob, number?: number) {
    try {
      if (file.size > maxBytes) throw new Error(`The file is too large: the limit is ${maxBytes >> 20} MiB`);
      const found = await importGames(file, number);
      if (!found.game) return setDialog({ file, found });
      setDialog(undefined);
      setText("");
      onOpen(found.game, found.notes);
    } catch (error) {
      setDialog((before) => ({ ...(number ? before : undefined), error: messageOf(error) }));
    }
  }

  function receive(event: Event, data: DataTransfer | null) {
    const [file, pasted] = [data?.files[0], data?.getData("text")];
    const typing = event.target instanceof Element && event.target.matches("textarea:read-write, input:read-write");
    if (!file && (typing || !pasted?.trim())) return;
    event.preventDefault();
    if (data && data.files.length > 1) notify("Only the first file was opened.");
    if (!file && pasted && pasted.length < 100_000) setText(pasted); // so that a mistake can be mended
    open(file ?? new Blob([pasted ?? ""]));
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

  const { file, found, error } = dialog ?? {};
  const view = (
    <>
      {dialog && (
        <Dialog title={found ? "Choose a game" : "Open a game or position"} onClose={() => setDialog(undefined)}>
          {found && file ? (
            <GameList found={found} onPick={(number) => open(file, number)} />
          ) : (
            <textarea
              aria-label="PGN or FEN"
              placeholder="Paste a PGN or a FEN"
              spellcheck={false}
              autofocus
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          )}
          {error && <Problem text={error} />}
          {!found && (
            <div class="actions">
              <Button kind="outline" icon={FileUp} onClick={() => picker.current?.click()}>
                Choose a file
              </Button>
              <Button kind="primary" disabled={!text.trim()} onClick={() => open(new Blob([text]))}>
                Open
              </Button>
            </div>
          )}
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget: input }) => {
              if (input.files?.[0]) open(input.files[0]);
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
