import { ChartSpline, Copy, Download, Flag, Plus, Undo2 } from "lucide";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type About, type Color, call, type Game, messageOf, type Outcome, type Step } from "../api";
import { Board } from "../board/board";
import { copy, downloadPGN } from "../files";
import { capitalised, historyAt, newGame, nodeAt, other, turnOf } from "../game";
import { useCall, useLatest, useStored } from "../hooks";
import { Button, classes, Menu, Problem } from "../parts/controls";
import { MoveList } from "../parts/moves";
import { Navigation } from "../parts/navigation";
import { type Player, Stage } from "../parts/stage";
import { Clock, useStopwatch } from "./clock";
import {
  isTimed,
  type Match,
  newMatch,
  plies,
  recordOf,
  type Settings,
  takenBack,
  timeLeft,
  toMove,
  withMove,
} from "./match";
import { Setup } from "./setup";

/** A reply that lands with the user's own move is hard to see. */
const shortestReply = 400;

const winOf = (color: Color) => (color === "white" ? "1-0" : "0-1");

function headline({ human, settings }: Match, outcome: Outcome | undefined, turn: Color) {
  if (!outcome) return turn === human ? "Your move" : `${settings.profile} is thinking`;
  if (outcome.result === winOf(human)) return "You won";
  return outcome.result === winOf(other(human)) ? `${settings.profile} won` : "Draw";
}

function summary({ level, minutes, increment, chess960, number }: Settings) {
  const variant = chess960 && number !== undefined && `Chess960 no. ${number}`;
  return [`Level ${level}`, minutes ? `${minutes}+${increment}` : "No clock", variant].filter(Boolean).join(" · ");
}

/** Asks the engine for its move in a match, for as long as that match is passed. */
function useReply(
  match: Match | null,
  spent: () => number,
  onMove: (step: Step) => void,
  onError: (e: string) => void,
) {
  const latest = useLatest({ spent, onMove, onError });
  useLayoutEffect(() => {
    if (!match) return;
    const { level, profile, minutes, increment } = match.settings;
    const remaining = Math.round(timeLeft(match, toMove(match)) - latest.current.spent());
    const clock = minutes ? { remaining, increment: 1000 * increment } : undefined;
    const control = new AbortController();
    const pause = new Promise((done) => setTimeout(done, clock && remaining < 30_000 ? 0 : shortestReply));
    const request = { ...historyAt(match.game, plies(match)), level, profile, clock };
    Promise.all([call("move", request, control.signal), pause]).then(
      ([step]) => control.signal.aborted || latest.current.onMove(step),
      (error) => control.signal.aborted || latest.current.onError(messageOf(error)),
    );
    return () => control.abort();
  }, [match, latest]);
}

interface Props {
  about: About;
  startFEN: string;
  /** A position to offer a game from. */
  from?: string;
  onReview: (game: Game, bottom: Color) => void;
}

export function Play({ about, startFEN, from, onReview }: Props) {
  const [saved, setSaved] = useStored<Match | null>("match", null);
  const [settings, setSettings] = useStored<Settings>("settings", {
    side: "white",
    chess960: false,
    level: 5,
    profile: about.profiles[0] ?? "",
    minutes: 0,
    increment: 0,
  });
  const [custom, setCustom] = useState(from);
  const [choosing, setChoosing] = useState(!saved || !!from);
  const [browsing, setBrowsing] = useState<number>();
  const [flipped, setFlipped] = useState(false);
  const [failure, setFailure] = useState<string>();

  useLayoutEffect(() => (from ? setSettings((s) => ({ ...s, side: turnOf(from) })) : undefined), []);

  // While the user chooses, the board shows the game that they would get.
  const { chess960, number } = settings;
  const drawn = useCall("start", choosing && !custom ? { chess960, number } : null);
  const start = custom ? { fen: custom } : drawn.value;
  const preview = (): Match => ({
    settings,
    human: settings.side === "black" ? "black" : "white",
    date: "",
    game: newGame((start ?? drawn.last)?.fen ?? startFEN),
  });
  const match = choosing || !saved ? preview() : saved;

  const { game, human } = match;
  const [end, turn] = [plies(match), toMove(match)];
  const cursor = Math.min(browsing ?? end, end);
  const situation = useCall("position", historyAt(game, end));
  const outcome = match.outcome ?? situation.value?.outcome;
  const problem = failure ?? situation.error ?? drawn.error;
  const live = !choosing && !outcome && !problem && !!situation.value;
  const running = live && isTimed(match);
  const watch = useStopwatch(running);
  const left = (color: Color) => timeLeft(match, color) - (color === turn && !choosing ? watch.read() : 0);

  function resume() {
    setChoosing(false);
    setCustom(undefined);
  }

  function replace(next: Match) {
    watch.lap();
    setSaved(next);
    resume();
    setBrowsing(undefined);
    setFailure(undefined);
  }

  function play(step: Step) {
    if (choosing) return start && replace(withMove(newMatch(settings, start), step, 0));
    if (running && left(turn) <= 0) return flag();
    setSaved(withMove(match, step, watch.lap()));
  }

  function flag() {
    setSaved({ ...match, outcome: situation.value?.onTime });
  }

  useReply(live && turn !== human ? match : null, watch.read, play, setFailure);
  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(flag, left(turn));
    return () => clearTimeout(timer);
  });

  function seat(color: Color): Player {
    const { profile, level, minutes } = match.settings;
    const aside = minutes > 0 && <Clock read={() => left(color)} running={running && color === turn} />;
    return color === human ? { name: "You", aside } : { name: profile, detail: `Level ${level}`, aside };
  }

  function choose() {
    setChoosing(true);
    setFlipped(false);
    drawn.retry(); // for another random position
  }

  function retry() {
    setFailure(undefined);
    situation.retry();
    drawn.retry();
  }

  const node = nodeAt(game, cursor);
  const bottom = flipped ? other(human) : human;
  const mayMove = turn === human && cursor === end && (choosing ? !!start && settings.side === human : live);
  const go = (id: number) => setBrowsing(id === end ? undefined : id);
  const previous = takenBack(match);
  const review = () => onReview(recordOf(match, outcome), human);
  const resign = () => setSaved({ ...match, outcome: { result: winOf(other(human)), reason: "resignation" } });

  return (
    <main class="play">
      <Stage players={{ white: seat("white"), black: seat("black") }} bottom={bottom} fen={node.fen}>
        <Board
          step={node}
          bottom={bottom}
          legal={mayMove ? situation.value?.legal : undefined}
          check={cursor === end ? situation.value?.check : undefined}
          onMove={play}
        />
      </Stage>
      <section class="panel">
        {problem && <Problem text={problem} onAction={retry} />}
        {choosing ? (
          <Setup
            about={about}
            settings={settings}
            custom={!!custom}
            onChange={setSettings}
            onStart={start && (() => replace(newMatch(settings, start)))}
            onCancel={saved ? resume : undefined}
          />
        ) : (
          <>
            <div class={classes("status", outcome && "over")}>
              <div aria-live="polite">
                <h2 class={classes(live && turn !== human && "thinking")}>
                  {problem ? "Paused" : headline(match, outcome, turn)}
                </h2>
                <p>{outcome ? capitalised(outcome.reason) : summary(match.settings)}</p>
              </div>
              <div class="actions">
                {outcome && end > 0 && (
                  <Button kind="primary" icon={ChartSpline} onClick={review}>
                    Review
                  </Button>
                )}
                <Button kind="outline" icon={Undo2} disabled={!previous} onClick={() => previous && replace(previous)}>
                  Take back
                </Button>
                {!outcome && (
                  <Button kind="outline" icon={Flag} onClick={resign}>
                    Resign
                  </Button>
                )}
                <Button kind="outline" icon={Plus} onClick={choose}>
                  New game
                </Button>
              </div>
            </div>
            <MoveList
              game={game}
              cursor={cursor}
              go={go}
              result={outcome?.result}
              empty="The moves will appear here."
            />
            <Navigation game={game} cursor={cursor} go={go} flip={() => setFlipped(!flipped)}>
              <Menu>
                <Button icon={ChartSpline} disabled={end === 0} onClick={review}>
                  Review the game so far
                </Button>
                <Button icon={Download} onClick={() => downloadPGN(recordOf(match, outcome))}>
                  Download PGN
                </Button>
                <Button icon={Copy} onClick={() => copy("FEN", node.fen)}>
                  Copy FEN
                </Button>
              </Menu>
            </Navigation>
          </>
        )}
      </section>
    </main>
  );
}
