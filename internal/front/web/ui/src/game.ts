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

/** Returns the moves of the main line. */
export const mainMoves = (game: Game) => lineAfter(game, 0).map((id) => nodeAt(game, id).uci);

export const startsWith = (moves: string[], start: string[]) => start.every((uci, i) => moves[i] === uci);
export const sameMoves = (a: string[], b: string[]) => a.length === b.length && startsWith(a, b);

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

/** Names a node by the moves to it, which unlike its number survive edits. A repeated move gets a count. */
export type Address = string[];

function childNames(game: Game, id: number) {
  const seen = new Map<string, number>();
  return childrenOf(game, id).map((child) => {
    const { uci } = nodeAt(game, child);
    const earlier = seen.get(uci) ?? 0;
    seen.set(uci, earlier + 1);
    return earlier ? `${uci}/${earlier}` : uci;
  });
}

export function addressOf(game: Game, id: number): Address {
  return pathTo(game, id).map((node) => {
    const { parent } = nodeAt(game, node);
    return childNames(game, parent)[childrenOf(game, parent).indexOf(node)] ?? "";
  });
}

/** Finds the node at an address, or the last one on the way. */
export function follow(game: Game, address: Address) {
  let id = 0;
  for (const name of address) {
    const next = childrenOf(game, id)[childNames(game, id).indexOf(name)];
    if (next === undefined) break;
    id = next;
  }
  return id;
}

/** Finds the node at an address, if it is still there. */
export function find(game: Game, address: Address) {
  const id = follow(game, address);
  return pathTo(game, id).length === address.length ? id : undefined;
}

const stepsTo = ({ game, cursor }: Place) => pathTo(game, cursor).map((id) => nodeAt(game, id));

/** Finds the place in game that matches one in another version of it, and adds the moves to it if they are gone. */
export function reach(game: Game, source: Place): Place {
  const cursor = find(game, addressOf(source.game, source.cursor));
  return cursor === undefined ? withLine({ game, cursor: 0 }, stepsTo(source)) : { game, cursor };
}

/** Adds a move of another version of the game, with all that follows it. Nothing in game is lost. */
export function grafted(game: Game, source: Place): Game {
  const stem = reach(game, { game: source.game, cursor: nodeAt(source.game, source.cursor).parent });
  const nodes = [...stem.game.nodes];
  const work: [from: number, parent: number][] = [[source.cursor, stem.cursor]];
  for (const [from, parent] of work) {
    const node = nodeAt(source.game, from);
    const known = childrenOf(stem.game, parent).find((id) => nodes[id]?.uci === node.uci);
    const id = known ?? nodes.length;
    nodes[id] = { ...node, ...nodes[id], parent };
    for (const child of childrenOf(source.game, from)) work.push([child, id]);
  }
  return { ...game, nodes };
}

/** Undoes the deletion of a move: it comes back, as the first choice if it was that, beside any played since. */
export function restored(game: Game, source: Place): Game {
  const whole = reach(grafted(game, source), source);
  const siblings = childrenOf(source.game, nodeAt(source.game, source.cursor).parent);
  if (siblings[0] !== source.cursor) return whole.game;
  return rearranged(whole, (ids) => ids.toSorted((a, b) => Number(b === whole.cursor) - Number(a === whole.cursor)))
    .game;
}

export function withNode({ game, cursor }: Place, fields: Partial<GameNode>): Game {
  return { ...game, nodes: game.nodes.with(cursor, { ...nodeAt(game, cursor), ...fields }) };
}

/** Sets tags, and removes those that are given no value. */
export function withTags(game: Game, values: Record<string, string | undefined>): Game {
  const added = Object.keys(values).filter((name) => !game.tags.some((tag) => tag.name === name));
  const tags = [...game.tags, ...added.map((name) => ({ name, value: "" }))].flatMap((tag) => {
    if (!Object.hasOwn(values, tag.name)) return tag;
    const value = values[tag.name];
    return value ? { name: tag.name, value } : [];
  });
  return { ...game, tags };
}

const commands = /\[%[^\]]*\]/g;

/** Drops commands such as [%csl Ra1], which are for programs. */
export const proseOf = (comments: string[] = []) => comments.join(" ").replace(commands, "").trim();

export const commandsOf = (comments: string[] = []) => comments.join(" ").match(commands)?.join(" ") ?? "";

export const count = (n: number, one: string, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
