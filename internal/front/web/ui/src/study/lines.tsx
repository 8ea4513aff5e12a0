import { Minus, Plus } from "lucide";
import type { Outcome, Score, Step, Thought } from "../api";
import { capitalised, moverOf, numberOf } from "../game";
import type { Answer } from "../hooks";
import { Button, classes, Problem, Switch } from "../parts/controls";

export function ScoreTag({ score }: { score: Score }) {
  return <span class={classes("score", score.chance < 0.5 ? "black" : "white")}>{score.text.replace("-", "−")}</span>;
}

/** A line of play. Choosing one of its moves passes on the line up to there. */
export function Continuation({ moves, onPlay }: { moves: Step[]; onPlay: (line: Step[]) => void }) {
  return (
    <span class="continuation">
      {moves.map((step, i) => (
        <button type="button" key={i} class="move" tabIndex={i ? -1 : 0} onClick={() => onPlay(moves.slice(0, i + 1))}>
          {(i === 0 || moverOf(step) === "white") && <span class="number">{numberOf(step)}</span>}
          {step.san}
        </button>
      ))}
    </span>
  );
}

export interface EngineSettings {
  on: boolean;
  lines: number;
}

interface Props {
  settings: EngineSettings;
  onChange: (settings: EngineSettings) => void;
  maxLines: number;
  thought: Answer<Thought>;
  outcome?: Outcome;
  onPlay: (line: Step[]) => void;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

export function Lines({ settings, onChange, maxLines, thought, outcome, onPlay }: Props) {
  const { on, lines } = settings;
  const { value } = thought;
  const setLines = (lines: number) => onChange({ on, lines });
  return (
    <div class="lines">
      <header>
        <Switch value={on} onChange={(on) => onChange({ on, lines })}>
          Engine
        </Switch>
        <span class="hint">
          {on && value && `Depth ${value.depth}`}
          {on && value && !value.done && ` · ${compact.format(value.speed)} nodes/s`}
        </span>
        <div class="stepper">
          <Button icon={Minus} label="Fewer lines" disabled={lines <= 1} onClick={() => setLines(lines - 1)} />
          <span title="Lines">{lines}</span>
          <Button icon={Plus} label="More lines" disabled={lines >= maxLines} onClick={() => setLines(lines + 1)} />
        </div>
      </header>
      {outcome && <p class="ending">{capitalised(outcome.reason)}</p>}
      {thought.error && <Problem text={thought.error} onAction={thought.retry} />}
      {on && !outcome && !thought.error && (
        <ol>
          {Array.from({ length: lines }, (_, i) => value?.lines[i]).map((line, i) => (
            <li key={i}>
              {line ? <ScoreTag score={line.score} /> : !value && <span class="score blank" />}
              {line && <Continuation moves={line.moves} onPlay={onPlay} />}
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
