// Games and steps that several tests share.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./harness.mjs";

export const scholar = `[White "Ada"]
[Black "Zoë"]
[Result "1-0"]
[TimeControl "300"]

1. e4 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. Qh5 {[%clk 0:04:50]} Nc6 {[%clk 0:04:20]} 3. Bc4 {[%clk 0:04:45]}
Nf6 {[%clk 0:04:13]} (3... g6 4. Qf3) 4. Qxf7# {[%clk 0:04:44]} 1-0

`;

/** Zoë walks into a fork. */
export const fork = `[White "Bo"]
[Black "Zoë"]
[Result "1-0"]
[SetUp "1"]
[FEN "6k1/pp3pp1/7p/3N4/q7/1P5P/P4PP1/3R2K1 b - - 0 1"]

1... Qc6 2. Ne7+ Kf8 3. Nxc6 1-0

`;

export function file(name, content) {
  const path = join(scratch, name);
  writeFileSync(path, content);
  return path;
}

export async function playFrom(tab, fen) {
  await tab.paste(fen);
  await tab.shows(fen);
  await tab.choose("Play from here");
  await tab.see(".setup");
}

export async function startGame(tab, ...options) {
  for (const option of [...options, "Start game"]) await tab.press(option);
  await tab.see(".status");
}

export async function reviewed(tab, pgn) {
  await tab.paste(pgn);
  await tab.press("Review game");
  await tab.see(".graph");
}

export const downloadedPGN = async (tab) =>
  (await tab.downloaded(() => tab.choose("Download PGN"))).replace(/\s+/g, " ");
