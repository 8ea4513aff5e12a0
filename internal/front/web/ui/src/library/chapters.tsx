import { ChevronLeft, ChevronRight, Download } from "lucide";
import { useMemo } from "preact/hooks";
import { Button } from "../parts/controls";
import { downloadGames } from "./games";
import type { Origin } from "./kept";
import { ofFile, titleOf } from "./list";
import { useQuery } from "./store";

interface Props {
  id: string;
  file: Origin;
  onOpen: (id: string) => void;
  onList: () => void;
}

/** Steps through the games or chapters of the file that a game came in. */
export function Chapters({ id, file, onOpen, onList }: Props) {
  const { value } = useQuery((transaction) => transaction.all("entries", `${file.id}-`), file.id);
  const all = useMemo(() => ofFile(value ?? [], file.id), [value, file.id]);
  const readable = all.filter(({ problem }) => !problem);
  const at = readable.findIndex((entry) => entry.id === id);
  const here = readable[at];
  const previous = readable[at - 1];
  const next = readable[at + 1];
  return (
    <nav class="chapters" aria-label={file.name}>
      <Button
        icon={ChevronLeft}
        label="Previous game"
        disabled={!previous}
        onClick={() => previous && onOpen(previous.id)}
      />
      <button type="button" class="current" title="Show the list" onClick={onList}>
        <span class="hint">
          {at + 1} of {readable.length}
        </span>{" "}
        {here ? titleOf(here) : file.name}
      </button>
      <Button icon={ChevronRight} label="Next game" disabled={!next} onClick={() => next && onOpen(next.id)} />
      <Button icon={Download} label="Download the whole file" onClick={() => downloadGames(file.name, all)} />
    </nav>
  );
}
