import { ArrowRight, Eye, RotateCcw, X } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Game, ReviewedMove, Step } from "../api";
import { Board } from "../board/board";
import type { Arrow } from "../board/layers";
import { capitalised, historyAt, labelOf, moverOf, nodeAt } from "../game";
import { useCall, useKeys } from "../hooks";
import { Button, classes, Problem } from "../parts/controls";
import { playersOf, Stage } from "../parts/stage";
import { Continuation } from "../study/lines";

interface Props {
  game: Game;
  /** The mistake, what the review said of it, and the move that it preferred. */
  node: number;
  judged: ReviewedMove;
  best: Step;
  title: string;
  score: string;
  /** Hears how the first try went. */
  onResult: (right: boolean) => void;
  onNext: () => void;
  onLeave: () => void;
}

interface Try {
  move?: Step;
  revealed?: boolean;
  /** A position further down one of the lines on show. */
  peek?: Step;
}

/** One mistake, to be played again. */
export function Attempt({ game, node, judged, best, title: heading, score, onResult, onNext, onLeave }: Props) {
  const [{ move, revealed, peek }, setAttempt] = useState<Try>({});
  const [counted, setCounted] = useState(false);

  const played = nodeAt(game, node);
  const color = moverOf(played);
  const before = nodeAt(game, played.parent);
  const history = historyAt(game, played.parent);
  const situation = useCall("position", history);
  const isBest = move?.uci === best.uci;
  const isPlayed = move?.uci === played.uci;
  const verdict = useCall("retry", move && !isBest && !isPlayed ? { ...history, move: move.uci } : null);
  const right = isBest || verdict.value?.good;
  const wrong = isPlayed || verdict.value?.good === false;
  const settled = right || revealed;

  useLayoutEffect(() => {
    if (counted || !(settled || wrong)) return;
    setCounted(true);
    onResult(!!right);
  });
  useKeys({ ArrowRight: onNext, ArrowLeft: () => setAttempt({}) });

  function feedback(): [string, string, Step[]] {
    const reply = verdict.value?.reply ?? [];
    if (revealed) return [`${labelOf(best)} was best`, "", judged.better?.moves ?? []];
    if (!move) return [`Find a better move for ${capitalised(color)}`, "", []];
    if (isBest) return [`${labelOf(move)} is the best move`, "", judged.better?.moves ?? []];
    if (isPlayed) return ["That is the move from the game", "", []];
    if (right) return [`${labelOf(move)} is good too`, `Fram’s choice was ${labelOf(best)}.`, []];
    if (wrong) return [`${labelOf(move)} falls short`, `It ${verdict.value?.reason}.`, [move, ...reply]];
    return [`Checking ${labelOf(move)}`, "", []];
  }
  const [title, detail, line] = feedback();

  const arrows: Arrow[] = [];
  if (revealed) arrows.push({ step: best, kind: "better" });
  if (!move) arrows.push({ step: played, kind: "threat" });
  const refutation = isPlayed ? judged.arrows : (verdict.value?.arrows ?? verdict.value?.reply.slice(0, 1));
  const tactic = wrong ? refutation : (revealed || isBest) && judged.missedArrows?.slice(1);
  for (const step of tactic || []) arrows.push({ step, kind: "tactic" });
  const shown = peek ?? move ?? before;
  const square = !peek && (right || wrong) && move?.to;
  const error = situation.error ? situation : verdict;

  return (
    <main class="retry">
      <Stage players={playersOf(game)} bottom={color} fen={shown.fen}>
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
          <h2>{heading}</h2>
          <span class="hint points">{score}</span>
          <Button icon={X} label="Stop practising" onClick={onLeave} />
        </header>
        <div class={classes("feedback", right && "good", wrong && "mistake")} aria-live="polite">
          <h3>{title}</h3>
          {detail && <p>{detail}</p>}
          <Continuation moves={line.slice(0, 8)} onPlay={(to) => setAttempt({ move, revealed, peek: to.at(-1) })} />
        </div>
        {error.error && <Problem text={error.error} onAction={error.retry} />}
        <div class="actions">
          {move && !right && (
            <Button key="again" kind="primary" icon={RotateCcw} onClick={() => setAttempt({})}>
              Try again
            </Button>
          )}
          {!settled && (
            <Button key="show" kind="outline" icon={Eye} onClick={() => setAttempt({ revealed: true })}>
              Show me
            </Button>
          )}
          <Button key="next" kind={settled ? "primary" : "outline"} icon={ArrowRight} onClick={onNext}>
            {counted ? "Next" : "Skip"}
          </Button>
        </div>
        <p class="context">
          In the game, <b class={judged.judgement}>{labelOf(played)}</b> was{" "}
          {judged.judgement === "inaccuracy" ? "an" : "a"} {judged.judgement}.{" "}
          {(settled || isPlayed) && judged.reason && `It ${judged.reason}.`}
        </p>
      </section>
    </main>
  );
}
