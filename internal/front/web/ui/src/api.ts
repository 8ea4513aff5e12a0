// The server's calls. The Go package beside this one declares the same shapes.

export type Color = "white" | "black";

/** A position with the moves that led to it. */
export interface History {
  fen: string;
  moves: string[];
}

export interface Step {
  uci: string;
  san: string;
  fen: string;
  from?: string;
  to?: string;
  rook?: string;
  /** The move stalemates, or leaves too little to mate with. */
  draws?: boolean;
}

/** A game's first node is its starting position. Parents come before children, main lines first. */
export interface GameNode extends Step {
  parent: number;
  comments?: string[];
  nags?: number[];
  /** On a variation's first move: the comments before it, and those after the closing bracket. */
  before?: string[];
  trailing?: string[];
  /** The mover's milliseconds, in a game played here. */
  clock?: number;
}

export interface Tag {
  name: string;
  value: string;
}

export interface Game {
  tags: Tag[];
  nodes: GameNode[];
}

export interface Outcome {
  result: string;
  reason: string;
}

export interface Situation {
  fen: string;
  legal: Step[];
  check?: string;
  outcome?: Outcome;
  onTime: Outcome;
  opening?: string;
}

export interface About {
  version: string;
  profiles: string[];
  maxLevel: number;
  maxLines: number;
  /** Of each level below full strength. */
  ratings: number[];
}

export interface Start {
  fen: string;
  number?: number;
}

/** An evaluation from White's side. */
export interface Score {
  text: string;
  chance: number;
}

export interface Line {
  score: Score;
  moves: Step[];
}

export interface Thought {
  lines: Line[];
  depth: number;
  speed: number;
  done: boolean;
}

export interface Explanation {
  classic: number;
  nnue: number;
  phase: number;
  terms: { name: string; net: number }[];
  meanings: Record<string, string>;
  attacks: Record<Color, number[]>;
}

export interface Listing {
  number: number;
  white: string;
  black: string;
  result: string;
  event: string;
  date: string;
  chapter?: string;
  opening?: string;
  plies: number;
  pgn?: string;
  problem?: string;
}

export interface Imported {
  /** The same for the same content. */
  id: string;
  game?: Game;
  opening?: string;
  notes?: string[];
  games?: Listing[];
  more?: boolean;
}

/** From one square to another. */
export interface Pointer {
  from?: string;
  to?: string;
  rook?: string;
}

export const judgements = ["inaccuracy", "mistake", "blunder"] as const;
export type Judgement = (typeof judgements)[number];

export interface ReviewedMove {
  uci: string;
  score: Score;
  judgement?: Judgement;
  reason?: string;
  better?: Line;
  /** Why a move deserves "!" or "!!". */
  merit?: string;
  praise?: string;
  /** The tactic that the move allows, and the one that it misses. */
  tactic?: string;
  arrows?: Pointer[];
  missedTactic?: string;
  missedArrows?: Pointer[];
  /** In seconds. */
  clock?: { left: number; spent: number };
}

export interface Tally {
  label: string;
  moves: number;
  accuracy: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

/** The winning chances that one kind of mistake gave away. */
export interface Cost {
  name: string;
  moves: number;
  loss: number;
}

/** How one side played, in a form that adds up over games. */
export interface Form {
  tallies: Tally[];
  costs: Record<string, Cost[] | null>;
}

export interface Review {
  start: Score;
  moves: ReviewedMove[];
  accuracy: Record<Color, number | null>;
  html: string;
  /** The first release stored neither of these. */
  form?: Record<Color, Form>;
  novelty?: string;
}

export interface ReviewEvent {
  done: number;
  total: number;
  review?: Review;
  game?: Game;
}

export interface Verdict {
  good: boolean;
  reason?: string;
  reply: Step[];
  arrows?: Pointer[];
}

interface Calls {
  about: [object, About];
  start: [{ chess960: boolean; number?: number }, Start];
  position: [History, Situation];
  move: [History & { profile: string; level: number; clock?: { remaining: number; increment: number } }, Step];
  analyse: [History & { lines: number; depth?: number }, Thought];
  explain: [History, Explanation];
  export: [Game, { pgn: string }];
  review: [Game, ReviewEvent];
  retry: [History & { move: string }, Verdict];
  draw: [History & { side: Color }, { accepted: boolean; reason?: string }];
}

export type CallName = keyof Calls;
export type Request<Name extends CallName> = Calls[Name][0];
export type Reply<Name extends CallName> = Calls[Name][1];

/** The server is gone, stopping or busy. The same call may succeed later. */
export class Unavailable extends Error {
  constructor(message = "Fram does not answer. Is “fram serve” still running?") {
    super(message);
  }
}

function parse<T>(line: string): T {
  const value = JSON.parse(line);
  if (!value.error) return value;
  const message = value.error[0].toUpperCase() + value.error.slice(1);
  throw value.temporary ? new Unavailable(message) : new Error(message);
}

async function post<T>(path: string, body: BodyInit, receive: (value: T) => void, signal?: AbortSignal) {
  const lost = () => Promise.reject(new Unavailable());
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(lost);
  if (!response.body || response.headers.get("Content-Type") !== "application/json") {
    throw new Error((await response.text()) || response.statusText);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(lost);
    signal?.throwIfAborted();
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) receive(parse(line));
  }
}

async function postOnce<T>(path: string, body: BodyInit, signal?: AbortSignal): Promise<T> {
  let reply: T | undefined;
  await post<T>(path, body, (value) => (reply = value), signal);
  if (reply === undefined) throw new Unavailable();
  return reply;
}

/** Passes on each value that a call sends. Aborting it stops the server's search. */
export function stream<Name extends CallName>(
  name: Name,
  request: Request<Name>,
  receive: (value: Reply<Name>) => void,
  signal?: AbortSignal,
) {
  return post(name, JSON.stringify(request), receive, signal);
}

export function call<Name extends CallName>(name: Name, request: Request<Name>, signal?: AbortSignal) {
  return postOnce<Reply<Name>>(name, JSON.stringify(request), signal);
}

/** Sends a file's own bytes, since the server knows more encodings than the browser guesses. */
export function importGames(file: Blob) {
  return postOnce<Imported>("import?text=1", file);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
