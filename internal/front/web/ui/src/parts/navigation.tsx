import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide";
import type { ComponentChildren } from "preact";
import { childrenOf, lineAfter, nodeAt, type Place, pathTo } from "../game";
import { useKeys } from "../hooks";
import { Button } from "./controls";

/** Finds the move beside the nearest branch on the way to the cursor. */
function sibling({ game, cursor }: Place, direction: number) {
  for (const id of pathTo(game, cursor).reverse()) {
    const siblings = childrenOf(game, nodeAt(game, id).parent);
    if (siblings.length > 1) return siblings[siblings.indexOf(id) + direction];
  }
  return undefined;
}

interface Props extends Place {
  go: (id: number) => void;
  flip: () => void;
  children?: ComponentChildren;
}

/** The buttons and keys that step through a game. */
export function Navigation({ game, cursor, go, flip, children }: Props) {
  const ahead = lineAfter(game, cursor);
  const visit = (id?: number) => id !== undefined && id >= 0 && go(id);
  const first = () => go(0);
  const back = () => visit(nodeAt(game, cursor).parent);
  const forward = () => visit(ahead[0]);
  const last = () => visit(ahead.at(-1));
  useKeys({
    Home: first,
    ArrowLeft: back,
    ArrowRight: forward,
    End: last,
    ArrowUp: () => visit(sibling({ game, cursor }, -1)),
    ArrowDown: () => visit(sibling({ game, cursor }, 1)),
    f: flip,
  });
  return (
    <footer class="navigation">
      <Button icon={ArrowUpDown} label="Flip the board (F)" onClick={flip} />
      <div class="steps">
        <Button icon={ChevronFirst} label="First move (Home)" disabled={cursor === 0} onClick={first} />
        <Button icon={ChevronLeft} label="Previous move (←)" disabled={cursor === 0} onClick={back} />
        <Button icon={ChevronRight} label="Next move (→)" disabled={!ahead.length} onClick={forward} />
        <Button icon={ChevronLast} label="Last move (End)" disabled={!ahead.length} onClick={last} />
      </div>
      {children}
    </footer>
  );
}
