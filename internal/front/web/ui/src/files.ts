import { call, type Game } from "./api";
import { tagOf } from "./game";
import { notify, report } from "./parts/toast";

export function download(name: string, type: string, parts: string[]) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Makes a file's name, without its extension, from users' text. */
export function fileName(...parts: string[]) {
  const words = parts.map((part) => part.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, ""));
  return words.filter(Boolean).join("_").slice(0, 80) || "game";
}

export const nameOf = (game: Game) => fileName(tagOf(game, "White"), tagOf(game, "Black"));

export const pgnType = "application/x-chess-pgn";

export function downloadPGN(game: Game) {
  call("export", game).then(({ pgn }) => download(`${nameOf(game)}.pgn`, pgnType, [pgn]), report);
}

/** Copies text. Browsers offer no clipboard to a page served over the local network, so there it is shown. */
export async function copy(what: string, text: string) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} copied`);
  } catch {
    prompt(what, text);
  }
}
