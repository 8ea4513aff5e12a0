import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Game, GameNode } from "../api";
import { childrenOf, lineAfter, moverOf, nodeAt, numberOf, type Place, proseOf } from "../game";
import { useLatest } from "../hooks";
import { classes } from "./controls";

// The glyphs of the PGN standard that have a common symbol.
export const moveMarks = ["", "!", "?", "!!", "??", "!?", "?!", "□"];
const markStyles = ["", "good", "mistake", "good", "blunder", "", "inaccuracy"];
export const positionMarks: Record<number, string> = {
  10: "=",
  13: "∞",
  14: "+=",
  15: "=+",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
};

const marksOf = ({ nags = [] }: GameNode) =>
  nags.map((nag) => moveMarks[nag] ?? (positionMarks[nag] ? ` ${positionMarks[nag]}` : "")).join("");

function remark(comments?: string[]) {
  const text = proseOf(comments);
  return text && <span class="comment">{text} </span>;
}

const maxIndent = 4;

/** Lays out a game as a score sheet, broken by its comments and variations. */
function sheet(game: Game, notes: Map<number, string> | undefined, go: (id: number) => void) {
  function move(id: number, prefix = "") {
    const node = nodeAt(game, id);
    const style = node.nags?.map((nag) => markStyles[nag]).find(Boolean);
    return (
      <button type="button" class={classes("move", style)} data-node={id} tabIndex={-1} onClick={() => go(id)}>
        {prefix && <span class="number">{prefix}</span>}
        {node.san}
        {marksOf(node)}
        {notes?.has(id) && <small>{notes.get(id)}</small>}
      </button>
    );
  }

  function alternatives(id: number, depth: number): ComponentChildren[] {
    const [main, ...others] = childrenOf(game, nodeAt(game, id).parent);
    return main === id ? others.map((first) => variation(first, depth + 1)) : [];
  }

  function variation(first: number, depth: number) {
    let numbered = true;
    const parts = [first, ...lineAfter(game, first)].map((id) => {
      const node = nodeAt(game, id);
      const prefix = numbered || moverOf(node) === "white" ? numberOf(node) : "";
      const comment = remark(node.comments);
      const branches = alternatives(id, depth);
      numbered = !!comment || branches.length > 0;
      return [remark(node.before), move(id, prefix), comment, branches];
    });
    return (
      <div class={classes("variation", depth > maxIndent && "flat")}>
        {parts}
        {remark(nodeAt(game, first).trailing)}
      </div>
    );
  }

  const cells: ComponentChildren[] = [];
  let rowOpen = false;
  function aside(content: ComponentChildren[]) {
    if (!content.some(Boolean)) return;
    cells.push(<div class="aside">{content}</div>);
    rowOpen = false;
  }

  aside([remark(nodeAt(game, 0).comments)]);
  for (const id of lineAfter(game, 0)) {
    const node = nodeAt(game, id);
    const white = moverOf(node) === "white";
    aside([remark(node.before)]);
    if (white || !rowOpen) {
      cells.push(<span class="index">{Number.parseInt(numberOf(node), 10)}</span>);
      if (!white) cells.push(<span class="gap">…</span>);
    }
    cells.push(move(id));
    rowOpen = white;
    aside([remark(node.comments), ...alternatives(id, 0)]);
  }
  return cells;
}

interface Props extends Place {
  go: (id: number) => void;
  /** Small print beside some moves. */
  notes?: Map<number, string>;
  result?: string;
  opening?: string;
  empty: ComponentChildren;
}

export function MoveList({ game, cursor, go, notes, result, opening, empty }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const latest = useLatest(go);
  // A long game is laid out once; stepping through it only moves the highlight.
  const cells = useMemo(() => sheet(game, notes, (id) => latest.current(id)), [game, notes, latest]);

  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>(`[data-node="${cursor}"]`);
    current?.setAttribute("aria-current", "true");
    const next = current?.nextElementSibling;
    const height = (current?.offsetHeight ?? 0) + (next?.matches(".aside") ? next.clientHeight : 0);
    // Centre the move with its comment. scrollIntoView would scroll the page too, and take the board away.
    box?.scrollTo({ top: current ? current.offsetTop - Math.max(box.clientHeight - height, 0) / 2 : 0 });
    return () => current?.removeAttribute("aria-current");
  }, [cursor, cells]);

  return (
    <>
      {opening && <p class="opening">{opening}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="moves" ref={list} tabIndex={0} aria-label="Moves">
        {cells.length ? <div class="sheet">{cells}</div> : <div class="empty">{empty}</div>}
        {cells.length > 0 && result && <p class="result">{resultText(result)}</p>}
      </section>
    </>
  );
}

export const resultText = (result: string) => result.replaceAll("1/2", "½").replace("-", "–");
