// What the library holds of a game, and the changes that must keep its parts in step.
import type { Color, Form, Game, Review, Tag } from "../api";
import {
  childrenOf,
  grafted,
  lineAfter,
  mainMoves,
  moverOf,
  nodeAt,
  sameMoves,
  startsWith,
  tagOf,
  withNode,
  withTags,
} from "../game";
import { newID } from "../hooks";
import type { Match } from "../play/match";

/** The file of several games that a game came in. */
export interface Origin {
  id: string;
  name: string;
  number: number;
}

interface Shelved {
  id: string;
  /** Counts the changes, so that a tab can tell whether another has made one. */
  revision: number;
  added: number;
  file?: Origin;
  opening?: string;
}

/** A game from a file stays text until it is first changed. */
export interface Unread extends Shelved {
  pgn: string;
}

export interface Kept extends Shelved {
  game: Game;
  review?: Review;
  /** For a game played here: the user's colour, and the terms while the main line is as played. */
  side?: Color;
  match?: Omit<Match, "game">;
  /** Earlier main lines with the tags that told how they ended, in case they come back. */
  endings?: { moves: string[]; tags: Tag[] }[];
}

/** A line of the library's list. */
export interface Entry extends Omit<Shelved, "revision"> {
  white: string;
  black: string;
  result: string;
  event: string;
  date: string;
  chapter?: string;
  plies: number;
  problem?: string;
  playing?: boolean;
  side?: Color;
  accuracy?: Review["accuracy"];
}

/** A mistake to practise. The key names it in whichever game it was made. */
export interface Slip {
  id: string;
  ply: number;
  key: string;
}

/** What the coach needs of a reviewed game. */
export interface Digest {
  id: string;
  added: number;
  result: string;
  side?: Color;
  players: Record<Color, Form & { name: string; slips: Slip[] }>;
}

export const newKept = (game: Game): Kept => ({ id: newID(), revision: 0, added: Date.now(), game });

export const isPlaying = (kept: Kept) => !!kept.match && !kept.match.outcome;

/** Returns the nodes of the moves that a review judged, or nothing if the main line has since changed. */
export function reviewedNodes({ game, review }: Kept) {
  const judged = review?.moves.map(({ uci }) => uci);
  return judged && startsWith(mainMoves(game), judged) ? lineAfter(game, 0).slice(0, judged.length) : undefined;
}

export function entryOf(kept: Kept): Entry {
  const { id, added, file, opening, game, review } = kept;
  return {
    id,
    added,
    file,
    opening,
    white: tagOf(game, "White"),
    black: tagOf(game, "Black"),
    result: tagOf(game, "Result"),
    event: tagOf(game, "Event"),
    date: tagOf(game, "Date"),
    chapter: tagOf(game, "ChapterName"),
    plies: lineAfter(game, 0).length,
    playing: isPlaying(kept),
    side: kept.side,
    accuracy: reviewedNodes(kept) && review?.accuracy,
  };
}

export function slipsOf(kept: Kept, color: Color): Slip[] {
  return (reviewedNodes(kept) ?? []).flatMap((id, i) => {
    const node = nodeAt(kept.game, id);
    if (!kept.review?.moves[i]?.better || moverOf(node) !== color) return [];
    return { id: kept.id, ply: i + 1, key: `${nodeAt(kept.game, node.parent).fen} ${node.uci}` };
  });
}

/** Works out what it can for a review that the first release stored. */
function plainForm({ game }: Kept, review: Review, nodes: number[], color: Color): Form {
  const own = review.moves.filter((_, i) => moverOf(nodeAt(game, nodes[i] ?? 0)) === color);
  const marked = (kind: string) => own.filter(({ judgement }) => judgement === kind).length;
  const accuracy = review.accuracy[color];
  if (accuracy === null) return { tallies: [], costs: {} };
  const counts = { inaccuracies: marked("inaccuracy"), mistakes: marked("mistake"), blunders: marked("blunder") };
  return { tallies: [{ label: "All moves", moves: own.length, accuracy, ...counts }], costs: {} };
}

export function digestOf(kept: Kept): Digest | undefined {
  const { id, added, side, game, review } = kept;
  const nodes = reviewedNodes(kept);
  if (!review || !nodes) return undefined;
  const player = (color: Color, tag: string) => ({
    ...(review.form?.[color] ?? plainForm(kept, review, nodes, color)),
    name: tagOf(game, tag),
    slips: slipsOf(kept, color),
  });
  const players = { white: player("white", "White"), black: player("black", "Black") };
  return { id, added, side, result: tagOf(game, "Result"), players };
}

const endingTags = ["Result", "Termination", "PlyCount", "WhiteAccuracy", "BlackAccuracy"];

/** Returns the result that the last position of the main line decides, if it does. */
function resultOnTheBoard(game: Game) {
  const last = nodeAt(game, lineAfter(game, 0).at(-1) ?? 0);
  if (last.san.endsWith("#")) return moverOf(last) === "white" ? "1-0" : "0-1";
  return last.draws ? "1/2-1/2" : undefined;
}

/** Replaces the game. Its result and accuracies hold only for the line that they were given to. */
export function withGame(kept: Kept, game: Game): Kept {
  const before = mainMoves(kept.game);
  const now = mainMoves(game);
  if (sameMoves(before, now)) return { ...kept, game };

  // Playing on from the last position does not undo a resignation.
  const endingOf = (moves: string[], list: Kept["endings"] = []) =>
    list.filter((ending) => startsWith(moves, ending.moves)).toSorted((a, b) => b.moves.length - a.moves.length)[0];
  const tags = kept.game.tags.filter(({ name, value }) => endingTags.includes(name) && value !== "*");
  const known = JSON.stringify(endingOf(before, kept.endings)?.tags ?? []) === JSON.stringify(tags);
  const others = kept.endings?.filter(({ moves }) => !sameMoves(moves, before)) ?? [];
  const endings = known ? kept.endings : [...others, { moves: before, tags }];

  const ending = endingOf(now, endings);
  const told = (name: string) => ending?.tags.find((tag) => tag.name === name)?.value;
  const values = Object.fromEntries(endingTags.map((name) => [name, told(name)]));
  values.Result = resultOnTheBoard(game) ?? told("Result") ?? "*";
  if (values.Result !== told("Result")) values.Termination = undefined;
  if (ending?.moves.length !== now.length) values.PlyCount = undefined;
  return { ...kept, game: withTags(game, values), endings, match: undefined };
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The server writes the clocks of a game played here as comments, but the page reads them from the moves. */
function withClocks(annotated: Game, sent: Game): Game {
  const sentLine = lineAfter(sent, 0);
  const clocks = new Map(lineAfter(annotated, 0).map((id, i) => [id, nodeAt(sent, sentLine[i] ?? 0).clock]));
  return { ...annotated, nodes: annotated.nodes.map((node, id) => ({ ...node, clock: clocks.get(id) })) };
}

/** Adds the review of `sent`. What the user has changed since then stays. */
export function withReview(kept: Kept, sent: Game, annotated: Game, review: Review): Kept {
  if (same(kept.game, sent)) return { ...kept, game: withClocks(annotated, sent), review };
  if (!startsWith(mainMoves(kept.game), mainMoves(sent))) return { ...kept, review };

  let { game } = kept;
  const line = lineAfter(game, 0);
  const sentLine = lineAfter(sent, 0);
  for (const [i, id] of lineAfter(annotated, 0).entries()) {
    const cursor = line[i] ?? 0;
    const judged = nodeAt(annotated, id);
    for (const field of ["comments", "nags"] as const) {
      const untouched = same(nodeAt(game, cursor)[field], nodeAt(sent, sentLine[i] ?? 0)[field]);
      if (untouched) game = withNode({ game, cursor }, { [field]: judged[field] });
    }
    const better = review.moves[i]?.better?.moves[0]?.uci;
    const branch = childrenOf(annotated, judged.parent).findLast((child) => nodeAt(annotated, child).uci === better);
    if (branch !== undefined) game = grafted(game, { game: annotated, cursor: branch });
  }
  const names = ["ReviewedBy", "ReviewVersion", "ReviewKeptEvals", "WhiteAccuracy", "BlackAccuracy"];
  const tags = Object.fromEntries(names.map((name) => [name, tagOf(annotated, name)]));
  return { ...kept, game: withTags(game, tags), review };
}
