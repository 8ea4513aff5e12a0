import { Moon, Scale, Sun } from "lucide";
import { useErrorBoundary, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { About } from "./api";
import { Coach } from "./coach/coach";
import { reviewFirst } from "./coach/reviewer";
import { newGame } from "./game";
import { forget, useCall, useScrollToTop, useStored } from "./hooks";
import { type Filter, Games } from "./library/games";
import { useImporter } from "./library/importer";
import { type Entry, isPlaying, type Kept, newKept, reviewedNodes } from "./library/kept";
import { edit, useKept } from "./library/store";
import { ReviewProgress, StorageWarning } from "./parts/banners";
import { Button, Icon, Problem, Tabs } from "./parts/controls";
import { Toast } from "./parts/toast";
import { Play } from "./play/play";
import { Editor } from "./study/editor";
import { StudyView, type View } from "./study/study";

const modes = { play: "Play", analyse: "Analyse", games: "Games", coach: "Coach" };
type Mode = keyof typeof modes;
type Theme = "light" | "dark";

function ThemeButton() {
  const [chosen, choose] = useStored<Theme | null>("theme", null);
  const [system, setSystem] = useState<Theme>("light");
  useLayoutEffect(() => {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const update = () => setSystem(dark.matches ? "dark" : "light");
    update();
    dark.addEventListener("change", update);
    return () => dark.removeEventListener("change", update);
  }, []);
  const next = (chosen ?? system) === "dark" ? "light" : "dark";
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen ?? "";
  }, [chosen]);
  // Going back to the system's theme follows it again.
  const toggle = () => choose(next === system ? null : next);
  return <Button icon={next === "dark" ? Moon : Sun} label={`Use the ${next} theme`} onClick={toggle} />;
}

interface Props {
  about: About;
  startFEN: string;
  mode: Mode;
  setMode: (mode: Mode) => void;
}

const blankView: View = { address: [], bottom: "white", tab: "lines" };

function Workspace({ about, startFEN, mode, setMode }: Props) {
  const [view, setView] = useStored<View>("view", blankView);
  const [playing, setPlaying] = useStored<string | undefined>("playing", undefined);
  const [filter, setFilter] = useState<Filter>({ file: "", query: "" });
  const [playFrom, setPlayFrom] = useState<string>();
  const [settingUp, setSettingUp] = useState<string>();
  const studied = useKept(mode === "analyse" ? view.id : undefined);
  // An empty board joins the library with its first change.
  const blank = useMemo(() => newKept(newGame(startFEN)), [view.id, !studied.kept]);
  useScrollToTop(settingUp ?? mode);
  useLayoutEffect(() => {
    if (mode !== "play") setPlayFrom(undefined);
    if (mode !== "analyse") setSettingUp(undefined);
  }, [mode]);

  function show(fields: Partial<View>) {
    setView({ ...blankView, ...fields });
    setSettingUp(undefined);
    setMode("analyse");
  }

  const analyse = ({ id, game, side }: Kept) =>
    show({ id, bottom: side ?? "white", tab: game.nodes.length > 1 ? "review" : "lines" });

  function analyseNew(kept: Kept) {
    void edit(kept);
    analyse(kept);
    return kept;
  }

  function review(kept: Kept) {
    // Analysis would add moves to a game that is still being played, so it gets a copy.
    const reviewed = isPlaying(kept)
      ? analyseNew({ ...newKept(kept.game), side: kept.side, opening: kept.opening })
      : kept;
    analyse(reviewed);
    if (!reviewedNodes(reviewed)) reviewFirst(reviewed.id);
  }

  function open({ id, playing, plies, side, chapter }: Entry) {
    if (!playing) return show({ id, bottom: side ?? "white", tab: plies && !chapter ? "review" : "lines" });
    setPlaying(id);
    setMode("play");
  }

  function list(file: string) {
    setFilter({ file, query: "" });
    setMode("games");
  }

  function play(fen: string) {
    setPlayFrom(fen);
    setMode("play");
  }

  const importer = useImporter({ onGame: analyse, onList: list });

  function analysis() {
    if (studied.loading) return null;
    if (studied.error) return <Problem text={studied.error} action="New analysis" onAction={() => show({})} />;
    if (settingUp) {
      return (
        <Editor
          from={settingUp}
          startFEN={startFEN}
          onAnalyse={(fen) => analyseNew(newKept(newGame(fen)))}
          onPlay={play}
          onClose={() => setSettingUp(undefined)}
        />
      );
    }
    const kept = studied.kept ?? blank;
    return (
      <StudyView
        key={kept.id}
        {...{ about, kept, view, setView }}
        onImport={importer.show}
        onClear={() => show({})}
        onSetUp={setSettingUp}
        onPlay={play}
        onChapter={(id) => setView({ ...view, id, address: [] })}
        onList={list}
      />
    );
  }

  return (
    <>
      {mode === "play" && (
        <Play {...{ about, startFEN }} id={playing} setID={setPlaying} from={playFrom} onReview={review} />
      )}
      {mode === "analyse" && analysis()}
      {mode === "games" && <Games filter={filter} setFilter={setFilter} onOpen={open} onImport={importer.show} />}
      {mode === "coach" && <Coach onGames={() => setMode("games")} />}
      {importer.view}
    </>
  );
}

export function App() {
  const [mode, setMode] = useStored<Mode>("mode", "play");
  const about = useCall("about", {});
  const start = useCall("start", { chess960: false });
  const [crash] = useErrorBoundary();
  const failure = about.error ?? start.error;
  const reset = () => {
    for (const key of ["view", "playing", "settings", "engine"]) forget(key);
    location.reload();
  };

  return (
    <>
      <header class="masthead">
        <h1 title={about.value && `Fram ${about.value.version}`}>
          <img src="icon.svg" alt="" width="28" height="28" draggable={false} />
          <span>Fram</span>
        </h1>
        <Tabs kind="modes" value={mode} onChange={setMode} options={modes} />
        <div class="tools">
          <a class="button icon-only" href="NOTICES.txt" target="_blank" rel="noopener" title="Licences">
            <Icon icon={Scale} />
            <span class="unseen">Licences</span>
          </a>
          <ThemeButton />
        </div>
      </header>
      <StorageWarning />
      <ReviewProgress />
      {crash ? (
        <Problem text={`The game cannot be shown, but is still kept: ${crash}`} action="Close it" onAction={reset} />
      ) : about.value && start.value ? (
        <Workspace about={about.value} startFEN={start.value.fen} mode={mode} setMode={setMode} />
      ) : (
        failure && <Problem text={failure} onAction={() => location.reload()} />
      )}
      <Toast />
    </>
  );
}
