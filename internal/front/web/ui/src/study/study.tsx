import { ArrowUpToLine, ChartSpline, Copy, Download, Eraser, FolderOpen, Swords, Trash2 } from "lucide";
import { useMemo, useState } from "preact/hooks";
import type { About, Color, Game, Outcome, Review, Score, Step, Thought } from "../api";
import { Board } from "../board/board";
import type { Arrow } from "../board/layers";
import { copy, downloadPGN } from "../files";
import {
  follow,
  historyAt,
  labelOf,
  lineAfter,
  newGame,
  nodeAt,
  other,
  type Place,
  promoted,
  pruned,
  tagOf,
  turnOf,
  withLine,
} from "../game";
import { useCall, useKeys, usePageVisible, useStored } from "../hooks";
import { Button, Menu, Problem, Tabs } from "../parts/controls";
import { MoveList } from "../parts/moves";
import { Navigation } from "../parts/navigation";
import { EvalBar, Stage } from "../parts/stage";
import { notify } from "../parts/toast";
import { type EngineSettings, Lines } from "./lines";
import { puzzlesOf, Retry } from "./retry";
import { ReviewOffer, ReviewSummary, reviewedNodes, useReviewer } from "./review";
import { Why } from "./why";

const tabs = { lines: "Lines", review: "Review", why: "Why?" };

/** The game under analysis, and how it is being looked at. */
export interface Study extends Place {
  bottom: Color;
  tab: keyof typeof tabs;
  review?: Review;
}

export const newStudy = (fen: string): Study => ({ game: newGame(fen), cursor: 0, bottom: "white", tab: "lines" });

function finalScore({ result }: Outcome): Score {
  if (result === "1/2-1/2") return { text: "½", chance: 0.5 };
  return { text: result.replace("-", "–"), chance: result === "1-0" ? 1 : 0 };
}

/** Points out the best move, and those that come near it. */
function arrowsOf(thought: Thought | undefined, turn: Color): Arrow[] {
  const best = thought?.lines[0]?.score.chance ?? 0;
  return (thought?.lines ?? []).flatMap(({ score, moves: [step] }, i) => {
    const loss = (best - score.chance) * (turn === "white" ? 1 : -1);
    return step && loss < 0.1 ? { step, kind: i ? "other" : "best" } : [];
  });
}

interface Props {
  about: About;
  study: Study;
  setStudy: (update: (study: Study) => Study) => void;
  reviewAtOnce: boolean;
  onImport: () => void;
  onClear: () => void;
  onPlay: (fen: string) => void;
}

export function StudyView({ about, study, setStudy, reviewAtOnce, onImport, onClear, onPlay }: Props) {
  const { game, cursor, bottom, tab, review } = study;
  const [engine, setEngine] = useStored<EngineSettings>("engine", { on: true, lines: 3 });
  const [heat, setHeat] = useStored("heat", true);
  const [retrying, setRetrying] = useState<Color>();
  const change = (fields: Partial<Study>) => setStudy((before) => ({ ...before, ...fields }));
  const go = (cursor: number) => change({ cursor });

  const reviewer = useReviewer(reviewAtOnce ? game : undefined, (review: Review, annotated: Game) =>
    change({ review, game: annotated, cursor: follow(annotated, historyAt(game, cursor).moves) }),
  );
  // The reviewed game will replace this one, so it must not be edited meanwhile.
  const locked = reviewer.running;
  const play = (line: Step[]) => locked || change(withLine(study, line));

  const reviewed = useMemo(() => reviewedNodes(game, review), [game, review]);
  const notes = useMemo(
    () => new Map(reviewed?.map((id, i) => [id, review?.moves[i]?.score.text.replace("-", "−") ?? ""])),
    [reviewed, review],
  );
  const judged = review?.moves[reviewed?.indexOf(cursor) ?? -1];

  const node = nodeAt(game, cursor);
  const history = historyAt(game, cursor);
  const situation = useCall("position", history);
  const outcome = situation.value?.outcome;
  const visible = usePageVisible();
  // On a reviewed move the review speaks alone, so that the bar agrees with the graph.
  const wanted = engine.on && !locked && !retrying && !(tab === "review" && judged);
  const thinking = wanted && visible && !!situation.value && !outcome;
  const thought = useCall("analyse", thinking ? { ...history, lines: engine.lines } : null);
  const explanation = useCall("explain", tab === "why" ? history : null);

  useKeys({
    e: () => setEngine({ ...engine, on: !engine.on }),
    p: retrying ? undefined : () => play(thought.value?.lines[0]?.moves.slice(0, 1) ?? []),
    o: onImport,
  });

  const names = { white: tagOf(game, "White") || "White", black: tagOf(game, "Black") || "Black" };
  const players = {
    white: { name: names.white, detail: tagOf(game, "WhiteElo") },
    black: { name: names.black, detail: tagOf(game, "BlackElo") },
  };

  if (retrying && review && reviewed) {
    const leave = (cursor: number) => {
      setRetrying(undefined);
      go(cursor);
    };
    return (
      <Retry game={game} puzzles={puzzlesOf(game, review, reviewed, retrying)} players={players} onLeave={leave} />
    );
  }

  const liveScore = (answer?: Thought) => (wanted ? answer?.lines[0]?.score : undefined);
  const score = outcome ? finalScore(outcome) : (liveScore(thought.value) ?? judged?.score ?? liveScore(thought.last));
  const heated = tab === "why" && heat;
  const better = judged?.better?.moves[0];
  const reviewArrows: Arrow[] = better ? [{ step: better, kind: "better" }] : [];
  const arrows = tab === "review" && judged ? reviewArrows : arrowsOf(thought.value, turnOf(node.fen));
  const prune = () => {
    change(pruned(study));
    notify(`Deleted from ${labelOf(node)}`, () => change(study));
  };
  const reviewAgain = () => {
    change({ tab: "review" });
    reviewer.start(game);
  };
  const onMainLine = cursor === 0 || lineAfter(game, 0).includes(cursor);
  const problem = situation.error ? situation : explanation;

  return (
    <main class="study">
      <Stage players={players} bottom={bottom} fen={node.fen} bar={<EvalBar score={score} bottom={bottom} />}>
        <Board
          step={node}
          bottom={bottom}
          legal={locked ? undefined : situation.value?.legal}
          check={situation.value?.check}
          arrows={heated ? undefined : arrows}
          badge={judged?.judgement && node.to && !heated ? { square: node.to, kind: judged.judgement } : undefined}
          heat={heated ? explanation.last?.attacks : undefined}
          onMove={(step) => play([step])}
        />
      </Stage>
      <section class="panel">
        <header>
          <Tabs kind="tabs" value={tab} onChange={(tab) => change({ tab })} options={tabs} />
          <Button icon={FolderOpen} onClick={onImport}>
            Open
          </Button>
        </header>
        {problem.error && <Problem text={problem.error} onAction={problem.retry} />}
        <div class="pane">
          {tab === "lines" && (
            <Lines
              settings={engine}
              onChange={setEngine}
              maxLines={about.maxLines}
              thought={thought}
              outcome={outcome}
              onPlay={play}
            />
          )}
          {tab === "review" &&
            (review && reviewed && !locked && !reviewer.error ? (
              <ReviewSummary {...{ game, cursor, review, names, go }} nodes={reviewed} onRetry={setRetrying} />
            ) : (
              <ReviewOffer game={game} reviewer={reviewer} />
            ))}
          {tab === "why" && explanation.last && <Why explanation={explanation.last} heat={heat} setHeat={setHeat} />}
        </div>
        <MoveList
          game={game}
          cursor={cursor}
          go={go}
          notes={notes}
          result={tagOf(game, "Result")}
          empty="Move a piece, or paste or drop a PGN or FEN anywhere on the page."
        />
        <Navigation game={game} cursor={cursor} go={go} flip={() => change({ bottom: other(bottom) })}>
          <Menu>
            <Button icon={Swords} disabled={!!outcome} onClick={() => onPlay(node.fen)}>
              Play from here
            </Button>
            <Button icon={ArrowUpToLine} disabled={locked || onMainLine} onClick={() => change(promoted(study))}>
              Make this the main line
            </Button>
            <Button icon={Trash2} disabled={locked || cursor === 0} onClick={prune}>
              Delete from this move
            </Button>
            <Button icon={ChartSpline} disabled={locked || !reviewed} onClick={reviewAgain}>
              Review again
            </Button>
            <Button icon={Eraser} onClick={onClear}>
              New analysis
            </Button>
            <hr />
            <Button icon={Download} onClick={() => downloadPGN(game)}>
              Download PGN
            </Button>
            <Button icon={Copy} onClick={() => copy("FEN", node.fen)}>
              Copy FEN
            </Button>
          </Menu>
        </Navigation>
      </section>
    </main>
  );
}
