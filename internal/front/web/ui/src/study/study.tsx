import {
  ArrowUpToLine,
  ChartSpline,
  Copy,
  Download,
  Eraser,
  FolderOpen,
  Grid2x2Plus,
  MessageSquareText,
  Swords,
  Tags,
  Trash2,
} from "lucide";
import { useMemo, useState } from "preact/hooks";
import type { About, Color, Game, Outcome, ReviewedMove, Score, Step, Thought } from "../api";
import { Board } from "../board/board";
import type { Arrow } from "../board/layers";
import { Practice } from "../coach/practice";
import { reviewFirst, reviews } from "../coach/reviewer";
import { copy, downloadPGN } from "../files";
import {
  type Address,
  addressOf,
  follow,
  historyAt,
  labelOf,
  lineAfter,
  nodeAt,
  other,
  type Place,
  promoted,
  pruned,
  reach,
  restored,
  tagOf,
  turnOf,
  withLine,
  withNode,
  withTags,
} from "../game";
import { useCall, useKeys, usePageVisible, useScrollToTop, useStored } from "../hooks";
import { Chapters } from "../library/chapters";
import { type Kept, reviewedNodes, type Slip, slipsOf, withGame } from "../library/kept";
import { edit, fetchGame } from "../library/store";
import { Button, Menu, Problem, Tabs } from "../parts/controls";
import { MoveList } from "../parts/moves";
import { Navigation } from "../parts/navigation";
import { EvalBar, playersOf, Stage } from "../parts/stage";
import { notify, report } from "../parts/toast";
import { Annotate, Details } from "./annotate";
import { type EngineSettings, Lines } from "./lines";
import { ReviewOffer, ReviewSummary } from "./review";
import { Why } from "./why";

const tabs = { lines: "Lines", review: "Review", why: "Why?" };

/** Which game is under analysis, and how it is being looked at. */
export interface View {
  id?: string;
  address: Address;
  bottom: Color;
  tab: keyof typeof tabs;
}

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

/** Shows the better move, and the tactic that the one played allows. */
function reviewArrows({ better, arrows = [] }: ReviewedMove): Arrow[] {
  const tactic = arrows.map((step): Arrow => ({ step, kind: "tactic" }));
  return better?.moves[0] ? [...tactic, { step: better.moves[0], kind: "better" }] : tactic;
}

interface Props {
  about: About;
  kept: Kept;
  view: View;
  setView: (update: (view: View) => View) => void;
  onImport: () => void;
  onClear: () => void;
  onSetUp: (fen: string) => void;
  onPlay: (fen: string) => void;
  onChapter: (id: string) => void;
  onList: (fileID: string) => void;
}

export function StudyView({
  about,
  kept,
  view,
  setView,
  onImport,
  onClear,
  onSetUp,
  onPlay,
  onChapter,
  onList,
}: Props) {
  const { game, review, file } = kept;
  const { bottom, tab } = view;
  const cursor = follow(game, view.address);
  const [engine, setEngine] = useStored<EngineSettings>("engine", { on: true, lines: 3 });
  const [heat, setHeat] = useStored("heat", true);
  const [practice, setPractice] = useState<Slip[]>();
  const [form, setForm] = useState<"annotate" | "details">();
  const reviewing = reviews.use().queue.includes(kept.id);
  const change = (fields: Partial<View>) => setView((before) => ({ ...before, ...fields }));
  const go = (id: number) => change({ address: addressOf(game, id) });
  useScrollToTop(practice ?? kept.id);

  /** Changes the newest version of the game, in which the place on the board may have another number. */
  function rewrite(how: (place: Place) => Game) {
    void edit(kept, (newest) => withGame(newest, how(reach(newest.game, { game, cursor }))));
    change({ id: kept.id });
  }

  function play(line: Step[]) {
    const next = withLine({ game, cursor }, line);
    if (next.game !== game) rewrite((place) => withLine(place, line).game);
    change({ address: addressOf(next.game, next.cursor) });
  }

  function promote() {
    rewrite((place) => promoted(place).game);
    const next = promoted({ game, cursor });
    change({ address: addressOf(next.game, next.cursor) });
  }

  function prune() {
    const address = addressOf(game, cursor);
    rewrite((place) => pruned(place).game);
    change({ address: address.slice(0, -1) });
    async function undo() {
      const now = await fetchGame(kept.id);
      if (!now) return;
      void edit(now, (newest) => withGame(newest, restored(newest.game, { game, cursor })));
      setView((before) => (before.id === kept.id ? { ...before, address } : before));
    }
    notify(`Deleted from ${labelOf(node)}`, () => undo().catch(report));
  }

  function save(how: (place: Place) => Game) {
    rewrite(how);
    setForm(undefined);
  }

  const reviewed = useMemo(() => reviewedNodes(kept), [game, review]);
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
  const wanted = engine.on && !practice && !(tab === "review" && reviewing) && !(tab === "review" && judged);
  const thinking = wanted && visible && !!situation.value && !outcome;
  const thought = useCall("analyse", thinking ? { ...history, lines: engine.lines } : null);
  const explanation = useCall("explain", tab === "why" ? history : null);

  useKeys({
    e: () => setEngine({ ...engine, on: !engine.on }),
    p: practice ? undefined : () => play(thought.value?.lines[0]?.moves.slice(0, 1) ?? []),
    c: practice ? undefined : () => setForm("annotate"),
    o: onImport,
  });

  if (practice) {
    const leave = (at?: Slip) => {
      setPractice(undefined);
      go(reviewed?.[(at?.ply ?? 0) - 1] ?? cursor);
    };
    return <Practice slips={practice} onLeave={leave} />;
  }

  const players = playersOf(game);
  const names = { white: players.white.name, black: players.black.name };
  const liveScore = (answer?: Thought) => (wanted ? answer?.lines[0]?.score : undefined);
  const score = outcome ? finalScore(outcome) : (liveScore(thought.value) ?? judged?.score ?? liveScore(thought.last));
  const heated = tab === "why" && heat;
  const arrows = tab === "review" && judged ? reviewArrows(judged) : arrowsOf(thought.value, turnOf(node.fen));
  const reviewAgain = () => {
    change({ tab: "review" });
    reviewFirst(kept.id);
  };
  const onMainLine = cursor === 0 || lineAfter(game, 0).includes(cursor);
  const problem = situation.error ? situation : explanation;

  return (
    <main class="study">
      <Stage players={players} bottom={bottom} fen={node.fen} bar={<EvalBar score={score} bottom={bottom} />}>
        <Board
          step={node}
          bottom={bottom}
          legal={situation.value?.legal}
          check={situation.value?.check}
          arrows={heated ? undefined : arrows}
          badge={judged?.judgement && node.to && !heated ? { square: node.to, kind: judged.judgement } : undefined}
          heat={heated ? explanation.last?.attacks : undefined}
          onMove={(step) => play([step])}
        />
      </Stage>
      <section class="panel">
        {file && <Chapters id={kept.id} file={file} onOpen={onChapter} onList={() => onList(file.id)} />}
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
            (review && reviewed && !reviewing && !reviews.get().errors[kept.id] ? (
              <ReviewSummary
                {...{ game, cursor, review, names, go }}
                nodes={reviewed}
                onRetry={(color) => setPractice(slipsOf(kept, color))}
              />
            ) : (
              <ReviewOffer kept={kept} />
            ))}
          {tab === "why" && explanation.last && <Why explanation={explanation.last} heat={heat} setHeat={setHeat} />}
        </div>
        <MoveList
          game={game}
          cursor={cursor}
          go={go}
          notes={notes}
          result={tagOf(game, "Result")}
          opening={(situation.value ?? situation.last)?.opening ?? (cursor ? undefined : kept.opening)}
          empty="Move a piece, or paste or drop a PGN or FEN anywhere on the page."
        />
        <Navigation game={game} cursor={cursor} go={go} flip={() => change({ bottom: other(bottom) })}>
          <Menu>
            <Button icon={Swords} disabled={!!outcome} onClick={() => onPlay(node.fen)}>
              Play from here
            </Button>
            <Button icon={MessageSquareText} onClick={() => setForm("annotate")}>
              Comment and glyphs
            </Button>
            <Button icon={ArrowUpToLine} disabled={onMainLine} onClick={promote}>
              Make this the main line
            </Button>
            <Button icon={Trash2} disabled={cursor === 0} onClick={prune}>
              Delete from this move
            </Button>
            <Button icon={ChartSpline} disabled={reviewing || !reviewed} onClick={reviewAgain}>
              Review again
            </Button>
            <Button icon={Tags} onClick={() => setForm("details")}>
              Game details
            </Button>
            <hr />
            <Button icon={Grid2x2Plus} onClick={() => onSetUp(node.fen)}>
              Set up a position
            </Button>
            <Button icon={Eraser} onClick={onClear}>
              New analysis
            </Button>
            <Button icon={Download} onClick={() => downloadPGN(game)}>
              Download PGN
            </Button>
            <Button icon={Copy} onClick={() => copy("FEN", node.fen)}>
              Copy FEN
            </Button>
          </Menu>
        </Navigation>
      </section>
      {form === "annotate" && (
        <Annotate
          node={node}
          onSave={(fields) => save((place) => withNode(place, fields))}
          onClose={() => setForm(undefined)}
        />
      )}
      {form === "details" && (
        <Details
          game={game}
          onSave={(tags) => save((place) => withTags(place.game, tags))}
          onClose={() => setForm(undefined)}
        />
      )}
    </main>
  );
}
