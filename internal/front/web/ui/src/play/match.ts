// A game against the engine. Its nodes form a single line, so a node's number is its ply.
import type { Color, Game, Outcome, Start, Step } from "../api";
import { lineAfter, moverOf, newGame, nodeAt, turnOf } from "../game";
import type { Kept } from "../library/kept";

export interface Settings {
  side: Color | "random";
  chess960: boolean;
  number?: number;
  level: number;
  profile: string;
  /** No minutes means no clock. */
  minutes: number;
  increment: number;
}

export interface Match {
  settings: Settings;
  human: Color;
  date: string;
  game: Game;
  outcome?: Outcome;
}

export function newMatch(settings: Settings, start: Start): Match {
  const drawn = Math.random() < 0.5 ? "white" : "black";
  const now = new Date();
  return {
    settings: { ...settings, number: start.number },
    human: settings.side === "random" ? drawn : settings.side,
    date: [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((n) => String(n).padStart(2, "0")).join("."),
    game: newGame(start.fen),
  };
}

export const plies = (match: Match) => match.game.nodes.length - 1;
export const toMove = (match: Match) => turnOf(nodeAt(match.game, plies(match)).fen);

/** The clocks start once both sides have moved. */
export const isTimed = (match: Match) => match.settings.minutes > 0 && plies(match) >= 2;

/** Returns the milliseconds that a side had after its last move. */
export function timeLeft({ game, settings }: Match, color: Color) {
  return game.nodes.slice(1).findLast((node) => moverOf(node) === color)?.clock ?? settings.minutes * 60_000;
}

export function withMove(match: Match, step: Step, spent: number): Match {
  const { game, settings } = match;
  const change = isTimed(match) ? 1000 * settings.increment - spent : 0;
  const clock = settings.minutes ? Math.max(Math.round(timeLeft(match, toMove(match)) + change), 0) : undefined;
  return { ...match, game: { ...game, nodes: [...game.nodes, { ...step, parent: plies(match), clock }] } };
}

/** Goes back to before the user's last move, clocks included, if there is one. */
export function takenBack(match: Match): Match | undefined {
  const { game, human } = match;
  const ply = game.nodes.findLastIndex((node, i) => i > 0 && moverOf(node) === human);
  return ply < 0 ? undefined : { ...match, outcome: undefined, game: { ...game, nodes: game.nodes.slice(0, ply) } };
}

/** Returns the game with the tags of its record. */
function recordOf({ game, settings, human, date, outcome }: Match): Game {
  const engine = `Fram level ${settings.level}${settings.profile === "Fram" ? "" : ` (${settings.profile} profile)`}`;
  const tags = {
    Event: "Casual game",
    Date: date,
    White: human === "white" ? "You" : engine,
    Black: human === "black" ? "You" : engine,
    Result: outcome?.result ?? "*",
    TimeControl: settings.minutes ? `${Math.round(settings.minutes * 60)}+${settings.increment}` : "-",
    ...(outcome && { Termination: outcome.reason.startsWith("timeout") ? "time forfeit" : "normal" }),
  };
  return { ...game, tags: Object.entries(tags).map(([name, value]) => ({ name, value })) };
}

/** Writes a match into the library's copy of it. */
export function withMatch(kept: Kept, match: Match): Kept {
  const { game: _, ...terms } = match;
  return { ...kept, game: recordOf(match), match: terms, side: match.human };
}

/** Returns the match that a game of the library was played as, without what analysis has added since. */
export function matchOf({ game, match }: Kept): Match | undefined {
  if (!match) return undefined;
  const nodes = [0, ...lineAfter(game, 0)].map((id, ply) => {
    const { comments: _comments, nags: _nags, ...node } = nodeAt(game, id);
    return { ...node, parent: ply - 1 };
  });
  return { ...match, game: { tags: [], nodes } };
}
