// The first release kept one game in play and one in analysis, in the local storage. Those are copied
// into the library, and left where they are.
import { type Color, call, type Review } from "../api";
import { addressOf, historyAt, type Place } from "../game";
import { load, save } from "../hooks";
import { type Turn, turnKey } from "../play/clock";
import { type Match, plies, withMatch } from "../play/match";
import type { View } from "../study/study";
import { type Kept, newKept } from "./kept";
import { edit, fetchGame, unsaved } from "./store";

interface Study extends Place {
  bottom: Color;
  tab: View["tab"];
  review?: Review;
}

/** Names a stored value by its content (FNV-1a), so that it is copied once, and again if the old page changes it. */
function idOf(key: string, value: unknown) {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(value)) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return `${key}-${hash >>> 0}`;
}

async function copy<T>(key: string, convert: (value: T, id: string) => Promise<Kept | undefined>) {
  const value = load<T | null>(key);
  if (!value) return;
  const id = idOf(key, value);
  if (load(`copied.${key}`) === id) return;
  const kept = await convert(value, id);
  const present = await fetchGame(id).catch(() => undefined);
  if (kept && !present) await edit({ ...kept, id });
  if (!unsaved.get()) save(`copied.${key}`, id);
}

async function convertMatch(match: Match, id: string) {
  const situation = await call("position", historyAt(match.game, plies(match)));
  save("playing", id);
  save(turnKey(id), { ply: plies(match), spent: load<number>("spent") ?? 0 } satisfies Turn);
  const kept = { ...newKept(match.game), opening: situation.opening };
  return withMatch(kept, { ...match, outcome: match.outcome ?? situation.outcome });
}

async function convertStudy({ game, cursor, bottom, tab, review }: Study, id: string) {
  const { fen } = await call("start", { chess960: false });
  const [root] = game.nodes;
  if (game.nodes.length === 1 && root?.fen === fen && !root.comments && !game.tags.length) return undefined;
  save("view", { id, address: addressOf(game, cursor), bottom, tab } satisfies View);
  return { ...newKept(game), review };
}

/** Returns the errors of what could not be copied. */
export async function migrate() {
  const results = await Promise.allSettled([copy("match", convertMatch), copy("study", convertStudy)]);
  return results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
}
