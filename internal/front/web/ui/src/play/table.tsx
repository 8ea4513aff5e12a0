import { ChartSpline, Copy, Download, Flag, Handshake, Lightbulb, Plus, Repeat, Undo2 } from "lucide";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { About, Color, Outcome, Pointer, Step } from "../api";
import { Board, movesBetween } from "../board/board";
import { premovesOf } from "../board/premoves";
import { copy, downloadPGN } from "../files";
import { capitalised, historyAt, mainMoves, nodeAt, other, sameMoves } from "../game";
import { useCall, useKeys, useLatest, useScrollToTop } from "../hooks";
import type { Kept } from "../library/kept";
import { edit } from "../library/store";
import { Button, classes, Dialog, Menu, Problem } from "../parts/controls";
import { MoveList } from "../parts/moves";
import { Navigation } from "../parts/navigation";
import { type Player, Stage } from "../parts/stage";
import { Clock, useLead, useStopwatch } from "./clock";
import {
  isTimed,
  type Match,
  matchOf,
  plies,
  type Settings,
  takenBack,
  timeLeft,
  toMove,
  withMatch,
  withMove,
} from "./match";
import { offerDraw, useHint, useReply } from "./opponent";

const winOf = (color: Color) => (color === "white" ? "1-0" : "0-1");

function verdict({ human, settings }: Match, { result }: Outcome) {
  if (result === winOf(human)) return "You won";
  return result === winOf(other(human)) ? `${settings.profile} won` : "Draw";
}

function summary({ level, minutes, increment, chess960, number }: Settings) {
  const variant = chess960 && number !== undefined && `Chess960 no. ${number}`;
  return [`Level ${level}`, minutes ? `${minutes}+${increment}` : "No clock", variant].filter(Boolean).join(" · ");
}

export function seatsOf({ settings, human }: Match, about: About, left: (color: Color) => number, running?: Color) {
  const { profile, level, minutes } = settings;
  const detail = [`Level ${level}`, about.ratings[level]].filter(Boolean).join(" · ");
  function seat(color: Color): Player {
    const aside = minutes > 0 && <Clock read={() => left(color)} running={running === color} />;
    return color === human ? { name: "You", aside } : { name: profile, detail, aside };
  }
  return { white: seat("white"), black: seat("black") };
}

function ConfirmResignation({ onResign, onClose }: { onResign: () => void; onClose: () => void }) {
  return (
    <Dialog title="Resign this game?" onClose={onClose}>
      <div class="actions">
        <Button kind="outline" onClick={onClose}>
          Play on
        </Button>
        <Button kind="primary" icon={Flag} onClick={onResign}>
          Yes, resign
        </Button>
      </div>
    </Dialog>
  );
}

interface Props {
  about: About;
  kept: Kept;
  match: Match;
  /** Goes on with a match as a new game of the library. */
  onBranch: (match: Match) => void;
  onNew: () => void;
  onRematch: () => void;
  onReview: () => void;
}

/** A game against the engine. */
export function Table({ about, kept, match, onBranch, onNew, onRematch, onReview }: Props) {
  const [browsing, setBrowsing] = useState<number>();
  const [flipped, setFlipped] = useState(false);
  const [resigning, setResigning] = useState(false);
  const [premove, setPremove] = useState<Pointer>();
  const [failure, setFailure] = useState<string>();

  const { game, human } = match;
  const end = plies(match);
  const turn = toMove(match);
  const cursor = Math.min(browsing ?? end, end);
  const situation = useCall("position", historyAt(game, end));
  const outcome = match.outcome ?? situation.value?.outcome;
  const problem = failure ?? situation.error;
  const { leads, isTaken } = useLead(kept.id);
  const open = !outcome && !problem;
  const live = open && leads && !!situation.value;
  const running = live && isTimed(match);
  const spent = useStopwatch(kept.id, end, leads, running);
  const left = (color: Color) => timeLeft(match, color) - (color === turn ? spent() : 0);
  const mayMove = live && turn === human && cursor === end;
  const hint = useHint(match, mayMove);
  useScrollToTop(hint.text);

  /** Changes the game, unless it has moved on since this tab drew it. */
  function update(next: Match) {
    const opening = situation.value?.opening;
    void edit(kept, (newest) => {
      const stored = matchOf(newest);
      const unchanged = stored && !stored.outcome && sameMoves(mainMoves(stored.game), mainMoves(game));
      return unchanged ? { ...withMatch(newest, next), opening } : newest;
    });
  }
  const finish = (outcome?: Outcome) => update({ ...match, outcome });
  const flag = () => isTaken() || finish(situation.value?.onTime);

  function play(step: Step) {
    if (running && left(turn) <= 0) flag();
    else update(withMove(match, step, spent()));
  }

  useReply(live && turn !== human ? match : null, spent, play, setFailure);
  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(flag, left(turn));
    return () => clearTimeout(timer);
  });
  useLayoutEffect(() => {
    if (outcome && !match.outcome) finish(outcome);
  }, [outcome]);

  // A premove is played if it is legal when the turn comes. It promotes to a queen.
  useLayoutEffect(() => {
    if (!premove || !(mayMove || !open || cursor < end)) return;
    setPremove(undefined);
    const moves = mayMove ? movesBetween(situation.value?.legal ?? [], premove.from, premove.to) : [];
    const move = moves.find(({ uci }) => uci.endsWith("q")) ?? moves[0];
    if (move) play(move);
  });

  const previous = takenBack(match);
  function takeBack() {
    if (!previous) return;
    setBrowsing(undefined);
    setPremove(undefined);
    // A finished game stays as it ended.
    if (outcome) onBranch(previous);
    else update(previous);
  }

  function resign() {
    setResigning(false);
    finish({ result: winOf(other(human)), reason: "resignation" });
  }

  function retry() {
    setFailure(undefined);
    situation.retry();
  }

  const go = (id: number) => setBrowsing(id === end ? undefined : id);
  const away = !outcome && cursor < end;
  function headline() {
    if (outcome) return verdict(match, outcome);
    if (problem) return "Paused";
    if (away) return "An earlier position";
    if (!leads) return "Open in another tab";
    return turn === human ? "Your move" : `${match.settings.profile} is thinking`;
  }
  function detail() {
    if (outcome) return capitalised(outcome.reason);
    if (away) return turn === human ? "It is your move in the game." : `${match.settings.profile} is thinking.`;
    if (!leads) return "Click anywhere to play here.";
    return hint.text ?? (premove ? `Premove ${premove.from}–${premove.to}` : summary(match.settings));
  }
  useKeys({ h: mayMove ? hint.ask : undefined, Escape: premove && (() => setPremove(undefined)) });

  const node = nodeAt(game, cursor);
  const bottom = flipped ? other(human) : human;
  const choices = useMemo(() => premovesOf(node.fen, human), [node.fen, human]);
  // The engine may move before it answers an offer.
  const latestFinish = useLatest(finish);
  const agree = () => latestFinish.current({ result: "1/2-1/2", reason: "agreement" });
  const takeBackButton = (
    <Button key="back" kind="outline" icon={Undo2} disabled={!previous} onClick={takeBack}>
      Take back
    </Button>
  );
  const newButton = (
    <Button key="new" kind="outline" icon={Plus} onClick={onNew}>
      New game
    </Button>
  );

  return (
    <main class="play">
      <Stage players={seatsOf(match, about, left, running ? turn : undefined)} bottom={bottom} fen={node.fen}>
        <Board
          step={node}
          bottom={bottom}
          legal={mayMove ? situation.value?.legal : undefined}
          premove={open && !mayMove && !away ? { choices, planned: premove, plan: setPremove } : undefined}
          marked={hint.square}
          arrows={hint.arrows}
          check={cursor === end ? situation.value?.check : undefined}
          onMove={play}
          onPress={away ? () => go(end) : undefined}
        />
      </Stage>
      <section class="panel">
        {problem && <Problem text={problem} onAction={retry} />}
        <div class={classes("status", outcome && "over")}>
          <div aria-live="polite">
            <h2 class={classes(live && !away && turn !== human && "thinking")}>{headline()}</h2>
            <p>{detail()}</p>
          </div>
          {away && (
            <Button key="return" kind="primary" onClick={() => go(end)}>
              Back to the game
            </Button>
          )}
          {outcome ? (
            <div key="after" class="actions">
              <Button kind="primary" icon={ChartSpline} disabled={end === 0} onClick={onReview}>
                Review
              </Button>
              <Button kind="outline" icon={Repeat} onClick={onRematch}>
                Rematch
              </Button>
              {takeBackButton}
              {newButton}
            </div>
          ) : (
            <div key="during" class="actions">
              <Button kind="outline" icon={Lightbulb} disabled={!mayMove} onClick={hint.ask}>
                Hint
              </Button>
              {takeBackButton}
              <Button kind="outline" icon={Handshake} disabled={end < 2} onClick={() => offerDraw(match, agree)}>
                Offer draw
              </Button>
              <Button kind="outline" icon={Flag} onClick={() => setResigning(true)}>
                Resign
              </Button>
              {newButton}
            </div>
          )}
        </div>
        <MoveList
          game={game}
          cursor={cursor}
          go={go}
          result={outcome?.result}
          opening={(situation.value ?? situation.last)?.opening}
          empty="The moves will appear here."
        />
        <Navigation game={game} cursor={cursor} go={go} flip={() => setFlipped(!flipped)}>
          <Menu>
            <Button icon={ChartSpline} disabled={end === 0} onClick={onReview}>
              Review the game so far
            </Button>
            <Button icon={Download} onClick={() => downloadPGN(kept.game)}>
              Download PGN
            </Button>
            <Button icon={Copy} onClick={() => copy("FEN", node.fen)}>
              Copy FEN
            </Button>
          </Menu>
        </Navigation>
      </section>
      {resigning && !outcome && <ConfirmResignation onResign={resign} onClose={() => setResigning(false)} />}
    </main>
  );
}
