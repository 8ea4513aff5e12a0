import { call, type Game } from "./api";
import { tagOf } from "./game";
import { notify, report } from "./parts/toast";

export function download(game: Game, extension: string, type: string, text: string) {
  const players = ["White", "Black"].map((tag) => tagOf(game, tag).replace(/[^\p{L}\p{N}]+/gu, "-"));
  const link = document.createElement("a");
  link.download = `${players.filter(Boolean).join("_").slice(0, 80) || "game"}.${extension}`;
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadPGN(game: Game) {
  call("export", game).then(({ pgn }) => download(game, "pgn", "application/x-chess-pgn", pgn), report);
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
