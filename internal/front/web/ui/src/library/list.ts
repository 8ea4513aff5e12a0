// The order of the library's list, and searching it.
import type { Entry } from "./kept";

/** The newest first, and a file's games in their own order. */
export const inOrder = (entries: Entry[]) =>
  entries.toSorted((a, b) => b.added - a.added || (a.file?.number ?? 0) - (b.file?.number ?? 0));

export const ofFile = (entries: Entry[], id: string) =>
  entries.filter(({ file }) => file?.id === id).toSorted((a, b) => (a.file?.number ?? 0) - (b.file?.number ?? 0));

/** Ignores case and accents. */
const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const texts = new WeakMap<Entry, string>();

function textOf(entry: Entry) {
  const { white, black, event, date, result, chapter, opening, file } = entry;
  const text = texts.get(entry) ?? plain([white, black, event, date, result, chapter, opening, file?.name].join("\n"));
  texts.set(entry, text);
  return text;
}

/** Returns the entries that hold every word. */
export function matching(entries: Entry[], query: string) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  return entries.filter((entry) => words.every((word) => textOf(entry).includes(word)));
}

export function titleOf({ white, black, event, chapter, plies }: Entry) {
  if (chapter) return chapter;
  if (white || black) return `${white || "White"} – ${black || "Black"}`;
  return event || (plies ? "Analysis" : "Position");
}
