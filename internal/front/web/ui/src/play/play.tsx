import { useLayoutEffect, useState } from "preact/hooks";
import type { About, Start, Step } from "../api";
import { Board } from "../board/board";
import { newGame, nodeAt, other, turnOf } from "../game";
import { forget, useCall, useScrollToTop, useStored } from "../hooks";
import { isPlaying, type Kept, newKept } from "../library/kept";
import { edit, removeGames, useKept } from "../library/store";
import { Problem } from "../parts/controls";
import { Stage } from "../parts/stage";
import { notify, report } from "../parts/toast";
import { turnKey } from "./clock";
import { type Match, matchOf, newMatch, type Settings, timeLeft, withMatch, withMove } from "./match";
import { Setup } from "./setup";
import { seatsOf, Table } from "./table";

interface ChooserProps {
  about: About;
  startFEN: string;
  /** A position to start from. */
  from?: string;
  /** Whether a move on the board starts the game. */
  quick: boolean;
  onStart: (match: Match) => void;
  onCancel?: () => void;
}

/** The set-up form, beside the game that it would give. */
function Chooser({ about, startFEN, from, quick, onStart, onCancel }: ChooserProps) {
  const [settings, setSettings] = useStored<Settings>("settings", {
    side: "white",
    chess960: false,
    level: 5,
    profile: about.profiles[0] ?? "",
    minutes: 0,
    increment: 0,
  });
  useLayoutEffect(() => (from ? setSettings((s) => ({ ...s, side: turnOf(from) })) : undefined), []);

  const { chess960, number, side } = settings;
  const drawn = useCall("start", from ? null : { chess960, number });
  const start: Start | undefined = from ? { fen: from } : drawn.value;
  const fen = (start ?? drawn.last)?.fen ?? startFEN;
  const preview: Match = { settings, human: side === "black" ? "black" : "white", date: "", game: newGame(fen) };
  const situation = useCall("position", quick && start && side === turnOf(fen) ? { fen, moves: [] } : null);
  const play = (step: Step) => start && onStart(withMove(newMatch(settings, start), step, 0));

  return (
    <main class="play">
      <Stage players={seatsOf(preview, about, (color) => timeLeft(preview, color))} bottom={preview.human} fen={fen}>
        <Board step={nodeAt(preview.game, 0)} bottom={preview.human} legal={situation.value?.legal} onMove={play} />
      </Stage>
      <section class="panel">
        {drawn.error && <Problem text={drawn.error} onAction={drawn.retry} />}
        <Setup
          about={about}
          settings={settings}
          custom={!!from}
          onChange={setSettings}
          onStart={start && (() => onStart(newMatch(settings, start)))}
          onCancel={onCancel}
        />
      </section>
    </main>
  );
}

interface Props {
  about: About;
  startFEN: string;
  /** The game in play. */
  id?: string;
  setID: (id: string) => void;
  /** A position to offer a game from. */
  from?: string;
  onReview: (kept: Kept) => void;
}

export function Play({ about, startFEN, id, setID, from, onReview }: Props) {
  const { kept, loading } = useKept(id);
  const [choosing, setChoosing] = useState<{ from?: string } | undefined>(from ? { from } : undefined);
  const match = kept && matchOf(kept);
  const unfinished = kept && isPlaying(kept) && kept.game.nodes.length > 1;
  useScrollToTop(choosing ? undefined : id);

  function begin(match: Match) {
    const fresh = withMatch(newKept(match.game), match);
    void edit(fresh);
    setID(fresh.id);
    setChoosing(undefined);
    if (unfinished) {
      notify("The unfinished game is kept under Games.", () => setID(kept.id), "Back to it");
    } else if (kept) {
      forget(turnKey(kept.id));
      if (isPlaying(kept)) removeGames([kept.id]).catch(report); // it has no moves
    }
  }

  function rematch({ settings, human, game }: Match) {
    begin(newMatch({ ...settings, side: other(human) }, { fen: nodeAt(game, 0).fen, number: settings.number }));
  }

  if (loading) return null;
  if (choosing || !kept || !match) {
    const back = match && (() => setChoosing(undefined));
    return (
      <Chooser {...{ about, startFEN }} from={choosing?.from} quick={!unfinished} onStart={begin} onCancel={back} />
    );
  }
  return (
    <Table
      key={kept.id}
      {...{ about, kept, match }}
      onBranch={begin}
      onNew={() => setChoosing({})}
      onRematch={() => rematch(match)}
      onReview={() => onReview(kept)}
    />
  );
}
