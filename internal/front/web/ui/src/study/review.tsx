import { ChartSpline, Download, FileText, Target } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  type Color,
  type Game,
  judgements,
  messageOf,
  type Review,
  type ReviewedMove,
  type Step,
  stream,
} from "../api";
import { symbols } from "../board/layers";
import { download, downloadPGN } from "../files";
import { labelOf, lineAfter, moverOf, nodeAt } from "../game";
import { useLatest } from "../hooks";
import { Button, classes, Problem } from "../parts/controls";
import { Graph } from "./graph";
import { ScoreTag } from "./lines";

/** Returns the nodes of the moves that a review judged, or nothing if the main line has since changed. */
export function reviewedNodes(game: Game, review?: Review) {
  const line = lineAfter(game, 0).slice(0, review?.moves.length);
  const same = review?.moves.every(({ uci }, i) => game.nodes[line[i] ?? -1]?.uci === uci);
  return same ? line : undefined;
}

/** Runs a review of the game that is passed to start. */
export function useReviewer(first: Game | undefined, onDone: (review: Review, annotated: Game) => void) {
  const [job, setJob] = useState(first && { game: first });
  const [progress, setProgress] = useState(0);
  const [error, setError] = useState<string>();
  const latest = useLatest(onDone);
  useLayoutEffect(() => {
    if (!job) return;
    const control = new AbortController();
    let finished = false;
    setProgress(0);
    setError(undefined);
    stream(
      "review",
      job.game,
      ({ done, total, review, game }) => {
        setProgress(total ? done / total : 0);
        if (!review || !game) return;
        finished = true;
        latest.current(review, game);
      },
      control.signal,
    )
      .then(() => finished || Promise.reject(new Error("The review was cut short")))
      .catch((failure) => control.signal.aborted || setError(messageOf(failure)))
      .finally(() => control.signal.aborted || setJob(undefined));
    return () => control.abort();
  }, [job, latest]);
  return { running: !!job, progress, error, start: (game: Game) => setJob({ game }), stop: () => setJob(undefined) };
}

export function ReviewOffer({ game, reviewer }: { game: Game; reviewer: ReturnType<typeof useReviewer> }) {
  const empty = game.nodes.length < 2;
  if (reviewer.running) {
    return (
      <div class="offer">
        <h2>Reviewing the game</h2>
        <progress aria-label="Review" value={reviewer.progress} />
        <Button kind="outline" onClick={reviewer.stop}>
          Stop
        </Button>
      </div>
    );
  }
  return (
    <div class="offer">
      <h2>Where did it turn?</h2>
      <p>Fram finds each side’s mistakes, says why, and lets you try again.</p>
      {reviewer.error && <Problem text={reviewer.error} />}
      <Button kind="primary" icon={ChartSpline} disabled={empty} onClick={() => reviewer.start(game)}>
        Review game
      </Button>
    </div>
  );
}

interface Props {
  game: Game;
  cursor: number;
  review: Review;
  nodes: number[];
  names: Record<Color, string>;
  go: (id: number) => void;
  onRetry: (color: Color) => void;
}

const plurals = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };

function PlayerCard({ game, cursor, review, nodes, names, go, onRetry, color }: Props & { color: Color }) {
  const own = nodes.flatMap((id, i) => (moverOf(nodeAt(game, id)) === color ? { id, i, ...review.moves[i] } : []));
  const accuracy = review.accuracy[color];
  return (
    <div class={`card ${color}`}>
      <h3>
        <span class="disc" />
        <span>{names[color]}</span>
      </h3>
      <p class="accuracy">
        <b>{accuracy === null ? "–" : `${Math.round(accuracy)}%`}</b> accuracy
      </p>
      <div class="tallies">
        {judgements.map((kind) => {
          const found = own.filter(({ judgement }) => judgement === kind);
          const next = found.find(({ i }) => i > nodes.indexOf(cursor)) ?? found[0];
          const text = `${found.length} ${found.length === 1 ? kind : plurals[kind]}`;
          return (
            <button
              type="button"
              key={kind}
              class={classes("tally", kind)}
              title={text}
              aria-label={text}
              disabled={!next}
              onClick={() => next && go(next.id)}
            >
              <i>{symbols[kind]}</i>
              {found.length}
            </button>
          );
        })}
      </div>
      <Button kind="outline" icon={Target} disabled={!own.some((m) => m.better)} onClick={() => onRetry(color)}>
        Retry mistakes
      </Button>
    </div>
  );
}

/** The verdict on the move on the board, for screens where the move list is out of sight. */
function Remark({ step, judged }: { step: Step; judged?: ReviewedMove }) {
  const { judgement, reason, better, score } = judged ?? {};
  return (
    <p class={classes("remark", judgement)}>
      {score && <ScoreTag score={score} />}
      <span>
        <b>{step.san ? labelOf(step) + (judgement ? symbols[judgement] : "") : "Starting position"}</b>
        {better && ` ${reason}. ${better.moves[0]?.san} was better.`}
      </span>
    </p>
  );
}

export function ReviewSummary(props: Props) {
  const { game, cursor, review, nodes, go } = props;
  const line = [0, ...nodes];
  const ply = line.indexOf(cursor);
  return (
    <div class="review">
      <Remark step={nodeAt(game, cursor)} judged={review.moves[ply - 1]} />
      <Graph review={review} ply={ply < 0 ? undefined : ply} go={(i) => go(line[i] ?? 0)} />
      <div class="cards">
        <PlayerCard {...props} color="white" />
        <PlayerCard {...props} color="black" />
      </div>
      <div class="downloads">
        <Button icon={Download} onClick={() => downloadPGN(game)}>
          Annotated PGN
        </Button>
        <Button icon={FileText} onClick={() => download(game, "html", "text/html", review.html)}>
          HTML report
        </Button>
      </div>
    </div>
  );
}
