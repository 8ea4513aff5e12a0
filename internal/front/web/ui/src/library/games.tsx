import { ChartSpline, Download, FolderOpen, Trash2 } from "lucide";
import { useMemo, useState } from "preact/hooks";
import { cancelReviews, reviewAll, reviews } from "../coach/reviewer";
import { download, fileName, pgnType } from "../files";
import { count } from "../game";
import { ReviewStatus } from "../parts/banners";
import { Button, Problem } from "../parts/controls";
import { resultText } from "../parts/moves";
import { notify, report } from "../parts/toast";
import { storageFault } from "./database";
import type { Entry } from "./kept";
import { inOrder, matching, ofFile, titleOf } from "./list";
import { addGames, exportGames, type Parcel, removeGames, useQuery } from "./store";

const pageSize = 50;

export function downloadGames(name: string, entries: Entry[]) {
  const file = `${fileName(name.replace(/(\.(pgn|txt|gz|zst|bz2))+$/i, ""))}.pgn`;
  exportGames(entries.map(({ id }) => id)).then((texts) => download(file, pgnType, texts), report);
}

/** Each deletion since the page was opened, the latest last. */
const deletions: Parcel[][] = [];

async function undoDeletion() {
  const parcels = deletions.pop();
  if (!parcels) return;
  await addGames(parcels).catch((error) => {
    deletions.push(parcels);
    notify(storageFault(error));
  });
}

async function remove(entries: Entry[]) {
  const ids = entries.map(({ id }) => id);
  cancelReviews(ids);
  try {
    deletions.push(await removeGames(ids));
    notify(`Deleted ${count(ids.length, "game")}`, undoDeletion);
  } catch (error) {
    notify(storageFault(error));
  }
}

function Row({ entry, status, onOpen }: { entry: Entry; status?: string; onOpen: (entry: Entry) => void }) {
  const { file, result, event, date, opening, plies, problem, playing, accuracy } = entry;
  const title = problem ? "Cannot be read" : titleOf(entry);
  const details = [date.replaceAll(".??", ""), event !== title && event, opening, count(Math.ceil(plies / 2), "move")];
  const percent = (value: number | null) => (value === null ? "–" : `${Math.round(value)}%`);
  const verdict = accuracy && `${percent(accuracy.white)} · ${percent(accuracy.black)}`;
  return (
    <li>
      <button type="button" class="entry" disabled={!!problem} onClick={() => onOpen(entry)}>
        <strong>
          {file && <span class="number">{file.number} </span>}
          {title}
        </strong>
        <span>{playing ? "In play" : resultText(result)}</span>
        <small>{problem ?? details.filter(Boolean).join(" · ")}</small>
        <small>{status ?? verdict}</small>
      </button>
      <Button icon={Download} label={`Download ${title}`} onClick={() => downloadGames(title, [entry])} />
      <Button icon={Trash2} label={`Delete ${title}`} onClick={() => remove([entry])} />
    </li>
  );
}

export interface Filter {
  /** The id of the file on show, or "" for all games. */
  file: string;
  query: string;
}

interface Props {
  filter: Filter;
  setFilter: (filter: Filter) => void;
  onOpen: (entry: Entry) => void;
  onImport: () => void;
}

export function Games({ filter: { file, query }, setFilter, onOpen, onImport }: Props) {
  const { value, error } = useQuery((transaction) => transaction.all("entries"));
  const { queue, errors } = reviews.use();
  const [limit, setLimit] = useState(pageSize);
  const all = useMemo(() => inOrder(value ?? []), [value]);
  const files = useMemo(() => new Map(all.flatMap(({ file }) => (file ? [[file.id, file.name]] : []))), [all]);
  const name = files.get(file);
  const found = useMemo(() => matching(name ? ofFile(all, file) : all, query), [all, file, name, query]);
  const queued = useMemo(() => new Set(queue), [queue]);
  const unreviewed = found.filter((e) => e.plies > 0 && !e.accuracy && !e.playing && !e.problem && !queued.has(e.id));

  if (error) return <Problem text={error} />;
  if (!value) return null;
  return (
    <main class="page games">
      <div class="toolbar">
        <input
          type="search"
          aria-label="Search the games"
          placeholder="Player, event, opening or date"
          value={query}
          onInput={(event) => setFilter({ file, query: event.currentTarget.value })}
        />
        {files.size > 0 && (
          <select
            aria-label="File"
            value={name ? file : ""}
            onChange={(e) => setFilter({ file: e.currentTarget.value, query })}
          >
            <option value="">All games</option>
            {[...files].map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
        <Button kind="outline" icon={FolderOpen} onClick={onImport}>
          Open
        </Button>
      </div>
      <ReviewStatus />
      <section class="sheet-card listing">
        <header>
          <h2 aria-live="polite">{count(found.length, "game")}</h2>
          {deletions.length > 0 && <Button onClick={undoDeletion}>Undo deletion</Button>}
          <div class="bulk">
            <Button
              icon={ChartSpline}
              disabled={!unreviewed.length}
              onClick={() => reviewAll(unreviewed.map(({ id }) => id))}
            >
              Review all
            </Button>
            <Button icon={Download} disabled={!found.length} onClick={() => downloadGames(name ?? "games", found)}>
              Download all
            </Button>
            <Button icon={Trash2} disabled={!found.length} onClick={() => remove(found)}>
              Delete all
            </Button>
          </div>
        </header>
        <ul class="game-list">
          {found.slice(0, limit).map((entry) => (
            <Row
              key={entry.id}
              entry={entry}
              status={queued.has(entry.id) ? "To be reviewed" : errors[entry.id]}
              onOpen={onOpen}
            />
          ))}
        </ul>
        {!all.length && <p class="empty">Every game that you play, open or review is kept here, in this browser.</p>}
        {found.length > limit && (
          <Button kind="outline" onClick={() => setLimit(limit + 10 * pageSize)}>
            Show more
          </Button>
        )}
      </section>
    </main>
  );
}
