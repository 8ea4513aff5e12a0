// What the page asks of the engine during a game.
import { useLayoutEffect, useState } from "preact/hooks";
import { call, messageOf, type Step } from "../api";
import type { Arrow } from "../board/layers";
import { historyAt, other } from "../game";
import { useCall, useLatest } from "../hooks";
import { notify, report } from "../parts/toast";
import { type Match, plies, timeLeft, toMove } from "./match";

/** A reply that lands with the user's own move is hard to see. */
const shortestReply = 400;
const hintDepth = 10;

const historyOf = (match: Match) => historyAt(match.game, plies(match));

/** Asks the engine for its move, for as long as that position of a match is passed. */
export function useReply(
  match: Match | null,
  spent: () => number,
  onMove: (step: Step) => void,
  onError: (message: string) => void,
) {
  const latest = useLatest({ spent, onMove, onError });
  useLayoutEffect(() => {
    if (!match) return;
    const { level, profile, minutes, increment } = match.settings;
    const remaining = Math.round(timeLeft(match, toMove(match)) - latest.current.spent());
    const clock = minutes ? { remaining, increment: Math.round(1000 * increment) } : undefined;
    const control = new AbortController();
    const pause = new Promise((done) => setTimeout(done, clock && remaining < 30_000 ? 0 : shortestReply));
    const request = { ...historyOf(match), level, profile, clock };
    Promise.all([call("move", request, control.signal), pause]).then(
      ([step]) => control.signal.aborted || latest.current.onMove(step),
      (error) => control.signal.aborted || latest.current.onError(messageOf(error)),
    );
    return () => control.abort();
  }, [match && JSON.stringify(historyOf(match))]);
}

/** The first request in a position shows which piece to move, and the second where. */
export function useHint(match: Match, offered: boolean) {
  const history = historyOf(match);
  const position = JSON.stringify(history);
  const [asked, setAsked] = useState({ position: "", times: 0 });
  const times = offered && asked.position === position ? asked.times : 0;
  const { value, error } = useCall("analyse", times ? { ...history, lines: 1, depth: hintDepth } : null);
  useLayoutEffect(() => {
    if (!error) return;
    notify(error);
    setAsked({ position, times: 0 });
  }, [error]);

  const step = value?.done ? value.lines[0]?.moves[0] : undefined;
  const arrows: Arrow[] = step && times > 1 ? [{ step, kind: "better" }] : [];
  return {
    ask: () => setAsked({ position, times: times + 1 }),
    square: step?.from,
    arrows,
    text: step && (times > 1 ? `Hint: ${step.san}` : `Hint: move the piece on ${step.from}`),
  };
}

export function offerDraw(match: Match, onAccept: () => void) {
  const { profile } = match.settings;
  call("draw", { ...historyOf(match), side: other(match.human) }).then(({ accepted, reason }) => {
    if (accepted) onAccept();
    else notify(`${profile} declines the draw: ${reason}.`);
  }, report);
}
