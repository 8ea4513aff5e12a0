import { useLayoutEffect, useState } from "preact/hooks";
import { useScrollToTop } from "../hooks";
import { storageFault } from "../library/database";
import { reviewedNodes, type Slip } from "../library/kept";
import { useKept } from "../library/store";
import { Button } from "../parts/controls";
import { notify } from "../parts/toast";
import { Attempt } from "./attempt";
import { recordResult } from "./cards";

interface Props {
  slips: Slip[];
  onLeave: (at?: Slip) => void;
}

/** Goes through mistakes. A failed one comes back at the end, until it is solved or skipped. */
export function Practice({ slips, onLeave }: Props) {
  const [queue, setQueue] = useState(slips);
  const [index, setIndex] = useState(0);
  const [total] = useState(slips.length);
  const [results, setResults] = useState<boolean[]>([]);
  const slip = queue[index];
  const { kept, loading } = useKept(slip?.id);
  useScrollToTop(index);

  const node = kept && slip && reviewedNodes(kept)?.[slip.ply - 1];
  const judged = slip && kept?.review?.moves[slip.ply - 1];
  const best = judged?.better?.moves[0];
  const next = () => setIndex(index + 1);
  // Its game may have been changed or deleted since the list was made.
  const gone = !!slip && !loading && !(node && best);
  useLayoutEffect(() => void (gone && next()));

  const isRepeat = index >= total;
  const score = `${results.filter(Boolean).length} of ${results.length} solved`;
  function record(slip: Slip, right: boolean) {
    if (!right) setQueue([...queue, slip]);
    if (isRepeat) return; // having just seen the answer proves little
    setResults([...results, right]);
    recordResult(slip, right).catch((error) => notify(storageFault(error)));
  }

  if (!slip) {
    return (
      <main class="page">
        <section class="offer sheet-card">
          <h2>{score} at the first try</h2>
          <p>Those you failed come back next time. The others return after a day, and then ever later.</p>
          <Button kind="primary" onClick={() => onLeave()}>
            Done
          </Button>
        </section>
      </main>
    );
  }
  if (!kept || !node || !judged || !best) return null;
  return (
    <Attempt
      key={index}
      {...{ node, judged, best }}
      game={kept.game}
      title={isRepeat ? "Once more" : `Mistake ${index + 1} of ${total}`}
      score={results.length ? score : ""}
      onResult={(right) => record(slip, right)}
      onNext={next}
      onLeave={() => onLeave(slip)}
    />
  );
}
