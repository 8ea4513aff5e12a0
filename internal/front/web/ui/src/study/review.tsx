import { ChartSpline, Download, FileText, Target } from "lucide";
import { type Color, type Game, judgements, type Review, type ReviewedMove, type Step } from "../api";
import { symbols } from "../board/layers";
import { cancelReviews, reviewFirst, reviews } from "../coach/reviewer";
import { download, downloadPGN, nameOf } from "../files";
import { labelOf, moverOf, nodeAt, turnOf } from "../game";
import type { Kept } from "../library/kept";
import { Button, classes, Problem } from "../parts/controls";
import { Graph } from "./graph";
import { ScoreTag } from "./lines";

export function ReviewOffer({ kept: { id, game } }: { kept: Kept }) {
  const { queue, current, progress, errors } = reviews.use();
  if (queue.includes(id)) {
    return (
      <div class="offer">
        <h2>{current === id ? "Reviewing the game" : "Waiting to be reviewed"}</h2>
        <progress aria-label="Review" value={current === id ? progress : 0} />
        <Button key="stop" kind="outline" onClick={() => cancelReviews([id])}>
          Stop
        </Button>
      </div>
    );
  }
  return (
    <div class="offer">
      <h2>Where did it turn?</h2>
      <p>Fram finds each side’s mistakes, says why, and lets you try again.</p>
      {errors[id] && <Problem text={errors[id]} />}
      <Button
        key="start"
        kind="primary"
        icon={ChartSpline}
        disabled={game.nodes.length < 2}
        onClick={() => reviewFirst(id)}
      >
        Review game
      </Button>
    </div>
  );
}

/** Returns text such as "7 s" or "2:40". */
function duration(seconds: number) {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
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
  const used = own.reduce((sum, { clock }) => sum + (clock?.spent ?? 0), 0);
  return (
    <div class={`card ${color}`}>
      <h3>
        <span class="disc" />
        <span>{names[color]}</span>
      </h3>
      <p class="accuracy">
        <b>{accuracy === null ? "–" : `${Math.round(accuracy)}%`}</b> accuracy
      </p>
      {used > 0 && <p class="hint used">{duration(used)} used</p>}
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

/** The verdict on the move on the board. */
function Remark({ step, judged, novelty }: { step: Step; judged?: ReviewedMove; novelty?: string }) {
  const { judgement, reason, better, score, praise, merit, tactic, missedTactic, clock } = judged ?? {};
  // The reason may tell of the same tactic, after the move that starts it.
  const isNews = (text?: string) => text && !reason?.includes(text.slice(text.indexOf(" ")));
  const details = [
    isNews(tactic) && `${tactic}.`,
    isNews(missedTactic) && `Missed: ${missedTactic}.`,
    clock && `Took ${duration(clock.spent)}, leaving ${duration(clock.left)}.`,
    !step.san && novelty && `The game left known theory with ${novelty}.`,
  ];
  return (
    <p class={classes("remark", judgement, merit && "good")}>
      {score && <ScoreTag score={score} />}
      <span>
        <b>{step.san ? labelOf(step) + (judgement ? symbols[judgement] : (praise ?? "")) : "Starting position"}</b>
        <span class="reason">
          {better && ` ${reason}. ${better.moves[0]?.san} was better.`}
          {merit && ` ${merit}.`}
        </span>{" "}
        <span class="hint">{details.filter(Boolean).join(" ")}</span>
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
      <Remark step={nodeAt(game, cursor)} judged={review.moves[ply - 1]} novelty={review.novelty} />
      <Graph
        review={review}
        whiteStarts={turnOf(nodeAt(game, 0).fen) === "white"}
        ply={ply < 0 ? undefined : ply}
        go={(i) => go(line[i] ?? 0)}
      />
      <div class="cards">
        <PlayerCard {...props} color="white" />
        <PlayerCard {...props} color="black" />
      </div>
      <div class="downloads">
        <Button icon={Download} onClick={() => downloadPGN(game)}>
          Annotated PGN
        </Button>
        <Button icon={FileText} onClick={() => download(`${nameOf(game)}.html`, "text/html", [review.html])}>
          HTML report
        </Button>
      </div>
    </div>
  );
}
