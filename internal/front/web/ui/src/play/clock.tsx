import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { load, newID, save, useWindowEvent } from "../hooks";
import { classes } from "../parts/controls";

const thisTab = newID();

/**
 * Reports whether this tab runs the game, with its clock and its engine. Only the tab that the user
 * touched last does, so that a forgotten one cannot lose on time.
 */
export function useLead(id: string | undefined) {
  const [led, setLed] = useState<string>();
  function claim() {
    if (!id || document.hidden) return;
    save("lead", { tab: thisTab, id });
    setLed(id);
  }
  const isTaken = () => {
    const lead = load<{ tab: string; id: string }>("lead");
    return lead !== undefined && lead.id === id && lead.tab !== thisTab;
  };
  useLayoutEffect(claim, [id]);
  useWindowEvent("focus", claim);
  useWindowEvent("pointerdown", claim);
  useWindowEvent("keydown", claim);
  useWindowEvent("storage", () => isTaken() && setLed(undefined));
  // A tab that was asleep may not have heard yet, so ask again before anything final.
  return { leads: !!id && led === id, isTaken };
}

/** The milliseconds spent on the move after that many plies. */
export interface Turn {
  ply: number;
  spent: number;
}

export const turnKey = (id: string) => `turn.${id}`;

/**
 * Times the turn in progress in the game with that id, and returns a function that reads it. It stands
 * still while the game is off the screen, and carries over to a reload or another tab.
 */
export function useStopwatch(id: string | undefined, ply: number, leads: boolean, running: boolean) {
  const watch = useMemo((): { spent: number; since?: number } => {
    const stored = id ? load<Turn>(turnKey(id)) : undefined;
    return { spent: stored?.ply === ply ? stored.spent : 0 };
  }, [id, ply, leads]);
  const read = () => watch.spent + (watch.since === undefined ? 0 : performance.now() - watch.since);
  const store = () => id && leads && save(turnKey(id), { ply, spent: read() } satisfies Turn);

  useLayoutEffect(() => {
    store();
    if (!running) return;
    watch.since = performance.now();
    const timer = setInterval(store, 1000);
    return () => {
      clearInterval(timer);
      watch.spent = read();
      watch.since = undefined;
      store();
    };
  }, [watch, running]);
  useWindowEvent("pagehide", store);
  return read;
}

export function formatTime(milliseconds: number) {
  const tenths = Math.floor(Math.max(milliseconds, 0) / 100);
  const seconds = Math.floor(tenths / 10);
  const two = (n: number) => String(Math.floor(n) % 60).padStart(2, "0");
  const minutes = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}${seconds < 10 ? `.${tenths % 10}` : ""}`;
}

export function Clock({ read, running }: { read: () => number; running: boolean }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => redraw((n) => n + 1), 100);
    return () => clearInterval(timer);
  }, [running]);
  const left = read();
  return (
    <span role="timer" class={classes("clock", running && "running", left < 10_000 && "low")}>
      {formatTime(left)}
    </span>
  );
}
