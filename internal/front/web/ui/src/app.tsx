import { Moon, Scale, Sun } from "lucide";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import type { About, Color, Game } from "./api";
import { forgetAll, useCall, useStored } from "./hooks";
import { Button, Icon, Problem, Tabs } from "./parts/controls";
import { notify, Toast } from "./parts/toast";
import { Play } from "./play/play";
import { useImporter } from "./study/importer";
import { newStudy, type Study, StudyView } from "./study/study";

type Mode = "play" | "analyse";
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

function Workspace({ about, startFEN, mode, setMode }: Props) {
  const [study, setStudy] = useStored<Study>("study", newStudy(startFEN));
  const [opened, setOpened] = useState({ count: 0, review: false });
  const [playFrom, setPlayFrom] = useState<string>();

  function show(next: Study, review = false) {
    setStudy(next);
    setOpened(({ count }) => ({ count: count + 1, review }));
    setMode("analyse");
  }

  function open(game: Game, bottom: Color, { review = false, notes = [] as string[] } = {}) {
    show({ game, cursor: 0, bottom, tab: game.nodes.length > 1 ? "review" : "lines" }, review);
    const undo = study.game.nodes.length > 1 ? () => show(study) : undefined;
    const lines = undo ? [...notes, "The earlier analysis was replaced."] : notes;
    if (lines.length) notify(lines.join("\n"), undo);
  }
  const importer = useImporter((game, notes) => open(game, "white", { notes }));

  useLayoutEffect(() => {
    if (mode === "play") setOpened((before) => ({ ...before, review: false }));
    else setPlayFrom(undefined);
  }, [mode]);

  return (
    <>
      {mode === "play" ? (
        <Play
          about={about}
          startFEN={startFEN}
          from={playFrom}
          onReview={(game, bottom) => open(game, bottom, { review: true })}
        />
      ) : (
        <StudyView
          key={opened.count}
          about={about}
          study={study}
          setStudy={setStudy}
          reviewAtOnce={opened.review}
          onImport={importer.show}
          onClear={() => open(newStudy(startFEN).game, "white")}
          onPlay={(fen) => {
            setPlayFrom(fen);
            setMode("play");
          }}
        />
      )}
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
    forgetAll();
    location.reload();
  };

  return (
    <>
      <header class="masthead">
        <h1 title={about.value && `Fram ${about.value.version}`}>
          <img src="icon.svg" alt="" width="28" height="28" draggable={false} />
          <span>Fram</span>
        </h1>
        <Tabs kind="modes" value={mode} onChange={setMode} options={{ play: "Play", analyse: "Analyse" }} />
        <div class="tools">
          <a class="button icon-only" href="NOTICES.txt" target="_blank" rel="noopener" title="Licences">
            <Icon icon={Scale} />
            <span class="unseen">Licences</span>
          </a>
          <ThemeButton />
        </div>
      </header>
      {crash ? (
        <Problem text={`The saved game cannot be shown: ${crash}`} action="Start afresh" onAction={reset} />
      ) : about.value && start.value ? (
        <Workspace about={about.value} startFEN={start.value.fen} mode={mode} setMode={setMode} />
      ) : (
        failure && <Problem text={failure} onAction={() => location.reload()} />
      )}
      <Toast />
    </>
  );
}
