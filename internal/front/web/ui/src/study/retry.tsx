import { ArrowRight, Eye, RotateCcw, X } from "lucide";
import { useState } from "preact/hooks";
import type { Color, Game, Judgement, Line, Review, Step } from "../api";
import { Board } from "../board/board";
import { type Arrow, symbols } from "../board/layers";
import { capitalised, historyAt, labelOf, moverOf, nodeAt } from "../game";
import { useCall, useKeys } from "../hooks";
import { Button, classes, Problem } from "../parts/controls";
import { type Player, Stage } from "../parts/stage";
import { Continuation } from "./lines";

/** A mistake to try again. */
export interface Puzzle {
  node: number;
  judgement: Judgement;
  reason?: string;
  better: Line;
}

export function puzzlesOf(game: Game, review: Review, nodes: number[], color: Color): Puzzle[] {
  return nodes.flatMap((node, i) => {
    const { judgement, reason, better } = review.moves[i] ?? {};
    return judgement && better && moverOf(nodeAt(game, node)) === color ? { node, judgement, reason, better } : [];
  });
}

interface Props {
  game: Game;
  puzzles: Puzzle[];
  players: Record<Color, Player>;
  /** Leaves for the given node of the game. */
  onLeave: (node: number) => void;
}

interface Attempt {
  move?: Step;
  revealed?: boolean;
  /** A position further down one of the lines on show. */
  peek?: Step;
}

export function Retry({ game, puzzles, players, onLeave }: Props) {
  const [index, setIndex] = useState(0);
  const [{ move, revealed, peek }, setAttempt] = useState<Attempt>({});
  const [found, setFound] = useState<number[]>([]);
  const puzzle = puzzles[index];
  const best = puzzle?.better.moves[0];
  if (!puzzle || !best) throw new Error("the review names no better move");

  const played = nodeAt(game, puzzle.node);
  const color = moverOf(played);
  const before = nodeAt(game, played.parent);
  const history = historyAt(game, played.parent);
  const situation = useCall("position", history);
  const [isBest, isPlayed] = [move?.uci === best.uci, move?.uci === played.uci];
  const verdict = useCall("retry", move && !isBest && !isPlayed ? { fen: before.fen, move: move.uci } : null);
  const right = isBest || verdict.value?.good;
  const wrong = isPlayed || verdict.value?.good === false;
  const settled = right || revealed;
  const last = index === puzzles.length - 1;

  const leave = () => onLeave(puzzle.node);
  function visit(i: number) {
    if (right) setFound([...found, index]);
    setIndex(i);
    setAttempt({});
  }
  const next = () => (last ? leave() : visit(index + 1));
  useKeys({ ArrowRight: next, ArrowLeft: () => setAttempt({}) });

  function feedback(best: Step): [string, string, Step[]] {
    const reply = verdict.value?.reply ?? [];
    if (revealed) return [`${labelOf(best)} was best`, "", puzzle?.better.moves ?? []];
    if (!move) return [`Find a better move for ${capitalised(color)}`, "", []];
    if (isBest) return [`${labelOf(move)} is the best move`, "", puzzle?.better.moves ?? []];
    if (isPlayed) return ["That is the move from the game", "", []];
    if (right) return [`${labelOf(move)} is good too`, `Fram’s choice was ${labelOf(best)}.`, []];
    if (wrong) return [`${labelOf(move)} falls short`, `It ${verdict.value?.reason}.`, [move, ...reply]];
    return [`Checking ${labelOf(move)}`, "", []];
  }
  const [title, detail, line] = feedback(best);

  const refutation = wrong && verdict.value?.reply[0];
  const arrows: Arrow[] = [];
  if (revealed) arrows.push({ step: best, kind: "better" });
  if (!move || refutation) arrows.push({ step: refutation || played, kind: "threat" });
  const shown = peek ?? move ?? before;
  const square = !peek && (right || wrong) && move?.to;
  const error = situation.error ? situation : verdict;

  return (
    <main class="retry">
      <Stage players={players} bottom={color} fen={shown.fen}>
        <Board
          step={shown}
          bottom={color}
          legal={move || peek ? undefined : situation.value?.legal}
          check={move || peek ? undefined : situation.value?.check}
          arrows={peek ? undefined : arrows}
          badge={square ? { square, kind: right ? "good" : "mistake" } : undefined}
          onMove={(move) => setAttempt({ move })}
        />
      </Stage>
      <section class="panel">
        <header>
          <h2>
            Mistake {index + 1} of {puzzles.length}
          </h2>
          <Button icon={X} label="Back to the review" onClick={leave} />
        </header>
        <div class={classes("feedback", right && "good", wrong && "mistake")} aria-live="polite">
          <h3>{title}</h3>
          {detail && <p>{detail}</p>}
          <Continuation moves={line.slice(0, 8)} onPlay={(to) => setAttempt({ move, revealed, peek: to.at(-1) })} />
        </div>
        <p class="context">
          In the game, <b class={puzzle.judgement}>{labelOf(played)}</b> was{" "}
          {puzzle.judgement === "inaccuracy" ? "an" : "a"} {puzzle.judgement}.{" "}
          {(settled || isPlayed) && puzzle.reason && `It ${puzzle.reason}.`}
        </p>
        {error.error && <Problem text={error.error} onAction={error.retry} />}
        <div class="actions">
          {move && !right && (
            <Button kind="primary" icon={RotateCcw} onClick={() => setAttempt({})}>
              Try again
            </Button>
          )}
          {!settled && (
            <Button kind="outline" icon={Eye} onClick={() => setAttempt({ revealed: true })}>
              Show me
            </Button>
          )}
          <Button kind={settled ? "primary" : "outline"} icon={ArrowRight} onClick={next}>
            {last ? "Finish" : settled ? "Next" : "Skip"}
          </Button>
        </div>
        <div class="puzzles">
          {puzzles.map(({ node, judgement }, i) => {
            const solved = found.includes(i) || (i === index && right);
            const kind = solved ? "good" : judgement;
            return (
              <button
                type="button"
                key={node}
                class={`tally ${kind}`}
                aria-current={i === index}
                onClick={() => visit(i)}
              >
                <i>{symbols[kind]}</i>
                {labelOf(nodeAt(game, node))}
                <span>{solved ? "Solved" : capitalised(judgement)}</span>
              </button>
            );
          })}
        </div>
      </section>
    </main>
  );
}
