// Reviews run one after another, whatever the page shows, and go on after a reload.
import { type Game, messageOf, type ReviewEvent, stream, Unavailable } from "../api";
import { count } from "../game";
import { shared } from "../hooks";
import { withReview } from "../library/kept";
import { edit, fetchGame, unsaved } from "../library/store";
import { notify } from "../parts/toast";

interface Reviews {
  /** The games still to be reviewed, with the current one. */
  queue: string[];
  current?: string;
  progress: number;
  done: number;
  /** By game. */
  errors: Record<string, string>;
  /** Why the queue waits. */
  halt?: string;
}

export const reviews = shared<Reviews>({ queue: [], progress: 0, done: 0, errors: {} });
const change = (fields: Partial<Reviews>) => reviews.set({ ...reviews.get(), ...fields });

// Each tab has a queue of its own.
const queueKey = "fram.reviews.1";
let control: AbortController | undefined;

function setQueue(queue: string[]) {
  change({ queue });
  try {
    sessionStorage.setItem(queueKey, JSON.stringify(queue));
  } catch {} // it only would not survive a reload
}

async function request(game: Game, signal: AbortSignal) {
  let last: ReviewEvent | undefined;
  const receive = (event: ReviewEvent) => {
    last = event;
    change({ progress: event.total ? event.done / event.total : 0 });
  };
  await stream("review", game, receive, signal);
  if (!last?.review || !last.game) throw new Unavailable();
  return { review: last.review, annotated: last.game };
}

async function reviewOne(id: string, signal: AbortSignal) {
  const kept = await fetchGame(id);
  if (!kept) return;
  const { review, annotated } = await request(kept.game, signal);
  const stillKept = await fetchGame(id);
  if (stillKept) await edit(stillKept, (newest) => withReview(newest, kept.game, annotated, review));
}

async function run() {
  if (control) return;
  let failed = 0;
  change({ halt: undefined });
  for (let id = reviews.get().queue[0]; id !== undefined; id = reviews.get().queue[0]) {
    control = new AbortController();
    change({ current: id, progress: 0 });
    try {
      await reviewOne(id, control.signal);
      change({ done: reviews.get().done + 1 });
    } catch (error) {
      if (control.signal.aborted) continue;
      if (error instanceof Unavailable) {
        change({ halt: messageOf(error) });
        break;
      }
      failed++;
      change({ errors: { ...reviews.get().errors, [id]: messageOf(error) } });
    }
    setQueue(reviews.get().queue.filter((other) => other !== id));
    if (unsaved.get() && reviews.get().queue.length) {
      change({ halt: "There is no room to keep more reviews." });
      break;
    }
  }
  control = undefined;
  const { done, halt } = reviews.get();
  change({ current: undefined, done: halt ? done : 0 });
  if (halt || done + failed < 2) return;
  notify(`Reviewed ${count(done, "game")}.${failed ? ` ${failed} could not be; the list says why.` : ""}`);
}

function enqueue(queue: string[], added: string[]) {
  const again = new Set(added);
  change({ errors: Object.fromEntries(Object.entries(reviews.get().errors).filter(([id]) => !again.has(id))) });
  setQueue([...new Set(queue)]);
  void run();
}

export const reviewAll = (ids: string[]) => enqueue([...reviews.get().queue, ...ids], ids);

/** Puts a game next in the queue, as the user is waiting for it. */
export const reviewFirst = (id: string) => enqueue([id, ...reviews.get().queue], [id]);

export function cancelReviews(ids: string[]) {
  const cancelled = new Set(ids);
  const { queue, current } = reviews.get();
  setQueue(queue.filter((id) => !cancelled.has(id)));
  if (current && cancelled.has(current)) control?.abort();
  if (!reviews.get().queue.length) change({ halt: undefined, done: 0 });
}

/** Takes up the reviews that a reload or a fault interrupted. */
export function resumeReviews() {
  try {
    reviewAll(JSON.parse(sessionStorage.getItem(queueKey) ?? "[]"));
  } catch {
    void run();
  }
}
