import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { save, useStored, useWindowEvent } from "../hooks";
import { classes } from "../parts/controls";

/** Times the turn in progress. It stands still while the game is off the screen, and survives a reload. */
export function useStopwatch(running: boolean) {
  const [stored] = useStored("spent", 0);
  const watch = useRef<{ spent: number; since?: number }>({ spent: stored }).current;
  const read = () => watch.spent + (watch.since === undefined ? 0 : performance.now() - watch.since);
  const store = () => save("spent", read());

  useLayoutEffect(() => {
    if (!running) return;
    watch.since = performance.now();
    return () => {
      watch.spent = read();
      watch.since = undefined;
      store();
    };
  }, [running]);
  useWindowEvent("pagehide", store);

  /** Starts the next turn, and returns the length of the one that ended. */
  function lap() {
    const spent = read();
    watch.spent = 0;
    watch.since &&= performance.now();
    store();
    return spent;
  }
  return { read, lap };
}

function formatTime(milliseconds: number) {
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
