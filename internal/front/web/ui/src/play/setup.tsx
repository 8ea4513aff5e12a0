import { useState } from "preact/hooks";
import type { About } from "../api";
import { Button, Choice } from "../parts/controls";
import type { Settings } from "./match";

const clocks = ["0+0", "3+2", "5+3", "10+5", "30+0"];
const ranks = ["Beginner", "Casual", "Club", "Expert", "Master"];

interface NumberProps {
  label: string;
  value?: number;
  min: number;
  max: number;
  /** What an empty field means. */
  blank?: string;
  set: (n?: number) => void;
}

function NumberField({ label, value, min, max, blank, set }: NumberProps) {
  return (
    <label class="number-field">
      {label}
      <input
        type="number"
        inputMode="numeric"
        placeholder={blank}
        min={min}
        max={max}
        defaultValue={value?.toString()}
        onInput={({ currentTarget: { valueAsNumber: n } }) =>
          set(Number.isNaN(n) ? undefined : Math.min(Math.max(Math.round(n), min), max))
        }
        onBlur={({ currentTarget: input }) => {
          input.value = value?.toString() ?? "";
        }}
      />
    </label>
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
  const rank = level === about.maxLevel ? "Full strength" : ranks[Math.floor((ranks.length * level) / about.maxLevel)];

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
              ? "A modern search and a neural network."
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
              <NumberField label="Minutes" value={minutes} min={1} max={300} set={(n) => set({ minutes: n ?? 1 })} />
              <NumberField
                label="Increment"
                value={increment}
                min={0}
                max={300}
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
                  blank="Random"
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
        <Button kind="primary" disabled={!onStart} onClick={() => onStart?.()}>
          Start game
        </Button>
      </div>
    </div>
  );
}
