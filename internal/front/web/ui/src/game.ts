// A game tree, never changed in place. It records the moves that the server describes and knows no rules.
import type { Color, Game, GameNode, History, Step } from "./api";

export const other = (color: Color): Color => (color === "white" ? "black" : "white");
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const turnOf = (fen: string): Color => (fen.split(" ")[1] === "b" ? "black" : "white");
export const moverOf = (step: Step) => other(turnOf(step.fen));

/** Returns "12." for White's twelfth move and "12…" for Black's. */
export function numberOf(step: Step) {
  const next = Number(step.fen.split(" ")[5]);
  return moverOf(step) === "white" ? `${next}.` : `${next - 1}…`;
}

export const labelOf = (step: Step) => `${numberOf(step)} ${step.san}`;

export function newGame(fen: string): Game {
  return { tags: [], nodes: [{ parent: -1, uci: "0000", san: "", fen }] };
}

export function nodeAt(game: Game, id: number): GameNode {
  const node = game.nodes[id];
  if (!node) throw new Error(`the game has no move ${id}`);
  return node;
}

export function tagOf(game: Game, name: string) {
  const value = game.tags.find((tag) => tag.name === name)?.value ?? "";
  return /^[?.*-]*$/.test(value) ? "" : value;
}

const childLists = new WeakMap<GameNode[], number[][]>();

export function childrenOf({ nodes }: Game, id: number): number[] {
  let lists = childLists.get(nodes);
  if (!lists) {
    lists = nodes.map(() => []);
    for (const [i, node] of nodes.entries()) lists[node.parent]?.push(i);
    childLists.set(nodes, lists);
  }
  return lists[id] ?? [];
}

/** Returns the nodes from the first move up to id. */
export function pathTo(game: Game, id: number) {
  const path = [];
  for (; id > 0; id = nodeAt(game, id).parent) path.push(id);
  return path.reverse();
}

/** Returns the main continuation after id; after the start, that is the main line. */
export function lineAfter(game: Game, id: number) {
  const line = [];
  for (let next = childrenOf(game, id)[0]; next !== undefined; next = childrenOf(game, next)[0]) line.push(next);
  return line;
}

export function historyAt(game: Game, id: number): History {
  return { fen: nodeAt(game, 0).fen, moves: pathTo(game, id).map((i) => nodeAt(game, i).uci) };
}

export interface Place {
  game: Game;
  cursor: number;
}

/** Plays a line from the cursor, following the moves that are already there. */
export function withLine({ game, cursor }: Place, line: Step[]): Place {
  for (const step of line) {
    const known = childrenOf(game, cursor).find((id) => nodeAt(game, id).uci === step.uci);
    if (known === undefined) game = { ...game, nodes: [...game.nodes, { ...step, parent: cursor }] };
    cursor = known ?? game.nodes.length - 1;
  }
  return { game, cursor };
}

/** Copies the tree with each node's children as arrange gives them. */
function rearranged({ game, cursor }: Place, arrange: (children: number[]) => number[]): Place {
  const order = [0];
  for (const id of order) order.push(...arrange(childrenOf(game, id)));
  const renumbered = new Map(order.map((id, i) => [id, i]));
  const nodes = order.map((id) => nodeAt(game, id)).map((n) => ({ ...n, parent: renumbered.get(n.parent) ?? -1 }));
  return { game: { ...game, nodes }, cursor: renumbered.get(cursor) ?? 0 };
}

/** Makes the line through the cursor the main line. */
export function promoted(place: Place) {
  const path = new Set(pathTo(place.game, place.cursor));
  return rearranged(place, (ids) => ids.toSorted((a, b) => Number(path.has(b)) - Number(path.has(a))));
}

/** Removes the move at the cursor and all that follows it. */
export function pruned({ game, cursor }: Place) {
  return rearranged({ game, cursor: nodeAt(game, cursor).parent }, (ids) => ids.filter((id) => id !== cursor));
}

/** Finds the node that a list of moves leads to, or the last one on the way. */
export function follow(game: Game, moves: string[]) {
  let id = 0;
  for (const uci of moves) {
    const next = childrenOf(game, id).find((child) => nodeAt(game, child).uci === uci);
    if (next === undefined) break;
    id = next;
  }
  return id;
}
