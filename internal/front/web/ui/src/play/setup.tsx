import { useLayoutEffect, useState } from "preact/hooks";
import type { About } from "../api";
import { Button, Choice } from "../parts/controls";
import type { Settings } from "./match";

const clocks = ["0+0", "3+2", "5+3", "10+5", "30+0"];
const ranks: [below: number, name: string][] = [
  [1000, "Beginner"],
  [1400, "Casual"],
  [2000, "Club"],
  [2300, "Expert"],
  [Number.POSITIVE_INFINITY, "Master"],
];

interface NumberProps {
  label: string;
  value?: number;
  min: number;
  max: number;
  whole?: boolean;
  /** What an empty field means, if it may be empty. */
  blank?: string;
  set: (n?: number) => void;
  onValidity: (label: string, valid: boolean) => void;
}

/** Takes a number as typed, or says why not. */
function NumberField({ label, value, min, max, whole, blank, set, onValidity }: NumberProps) {
  const [text, setText] = useState(value?.toString() ?? "");
  const form = whole ? /^\d+$/ : /^\d*[.,]?\d{0,2}$/;
  const read = (text: string) => Number.parseFloat(text.replace(",", "."));
  const isValid = (text: string) => (text ? form.test(text) && read(text) >= min && read(text) <= max : !!blank);
  const valid = isValid(text);
  useLayoutEffect(() => {
    onValidity(label, valid);
    return () => onValidity(label, true);
  }, [valid]);

  function type(text: string) {
    setText(text);
    if (isValid(text)) set(text ? read(text) : undefined);
  }
  return (
    <div class="number-field">
      <label>
        {label}
        <input
          type="text"
          inputMode={whole ? "numeric" : "decimal"}
          placeholder={blank}
          value={text}
          aria-invalid={!valid}
          onInput={(event) => type(event.currentTarget.value.trim())}
        />
      </label>
      {!valid && (
        <p role="alert">
          {whole ? "A whole number" : "Up to two decimals,"} from {min} to {max}
        </p>
      )}
    </div>
  );
}

interface Props {
  about: About;
  settings: Settings;
  /** Whether the game starts from a position chosen in analysis. */
  custom: boolean;
  onChange: (settings: Settings) => void;
  onStart?: () => void;
  onCancel?: () => void;
}

export function Setup({ about, settings, custom, onChange, onStart, onCancel }: Props) {
  const { side, chess960, number, level, profile, minutes, increment } = settings;
  const set = (change: Partial<Settings>) => onChange({ ...settings, ...change });
  const [ownClock, setOwnClock] = useState(!clocks.includes(`${minutes}+${increment}`));
  const [faults, setFaults] = useState<string[]>([]);
  const onValidity = (label: string, valid: boolean) =>
    setFaults((labels) => (valid ? labels.filter((other) => other !== label) : [...labels, label]));
  const rating = about.ratings[level];
  const rank = rating ? `${ranks.find(([below]) => rating < below)?.[1]}, about ${rating}` : "Full strength";

  function chooseClock(text: string) {
    const [base = 0, extra = 0] = text.split("+").map(Number);
    setOwnClock(text === "other");
    set(text === "other" ? { minutes: minutes || 15 } : { minutes: base, increment: extra });
  }

  return (
    <div class="setup">
      <div class="fields">
        <h2>{custom ? "Play from this position" : "New game"}</h2>
        <Choice<Settings["side"]>
          legend="Play as"
          value={side}
          onChange={(side) => set({ side })}
          options={(["white", "random", "black"] as const).map((value) => [
            value,
            <span key={value} class={`side ${value}`}>
              <span class="disc" />
              {value}
            </span>,
          ])}
        />
        <label class="level">
          <span class="legend">Level</span>
          <output>
            <b>{level}</b> {rank}
          </output>
          <input
            type="range"
            aria-label="Level"
            aria-valuetext={`${level}, ${rank}`}
            max={about.maxLevel}
            value={level}
            style={{ "--fill": `${(100 * level) / about.maxLevel}%` }}
            onInput={(event) => set({ level: event.currentTarget.valueAsNumber })}
          />
        </label>
        <div>
          <Choice
            legend="Opponent"
            value={profile}
            onChange={(profile) => set({ profile })}
            options={about.profiles.map((name) => [name, name])}
          />
          <p class="hint">
            {profile === "Fram"
              ? "A modern search, and at the top levels a neural network."
              : `${profile}’s techniques and a classic evaluation.`}
          </p>
        </div>
        <div>
          <Choice
            legend="Clock"
            value={ownClock ? "other" : `${minutes}+${increment}`}
            onChange={chooseClock}
            options={[...clocks.map((c): [string, string] => [c, c === "0+0" ? "None" : c]), ["other", "Other"]]}
          />
          {ownClock && (
            <div class="extra">
              <NumberField
                label="Minutes"
                value={minutes}
                min={0.05}
                max={300}
                onValidity={onValidity}
                set={(n) => set({ minutes: n ?? 1 })}
              />
              <NumberField
                label="Increment"
                value={increment}
                min={0}
                max={300}
                onValidity={onValidity}
                set={(n) => set({ increment: n ?? 0 })}
              />
            </div>
          )}
        </div>
        {!custom && (
          <div>
            <Choice
              legend="Rules"
              value={chess960}
              onChange={(chess960) => set({ chess960 })}
              options={[
                [false, "Standard"],
                [true, "Chess960"],
              ]}
            />
            {chess960 && (
              <div class="extra">
                <NumberField
                  label="Position, 0 to 959"
                  value={number}
                  min={0}
                  max={959}
                  whole
                  blank="Random"
                  onValidity={onValidity}
                  set={(number) => set({ number })}
                />
              </div>
            )}
          </div>
        )}
      </div>
      <div class="actions">
        {onCancel && (
          <Button kind="outline" onClick={onCancel}>
            Back to the game
          </Button>
        )}
        <Button kind="primary" disabled={!onStart || faults.length > 0} onClick={() => onStart?.()}>
          Start game
        </Button>
      </div>
    </div>
  );
}
