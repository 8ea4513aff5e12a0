import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { file, scholar } from "./games.mjs";
import { bothWays, pageTest } from "./harness.mjs";

const study = `[Event "Repertoire"]
[ChapterName "Italian <img src=x>"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 {<b>aim</b>} *

[Event "Typo"]

1. e4 e5 2. Ke3 *

[Event "Repertoire"]
[ChapterName "Sicilian"]

1. e4 c5 *

${scholar}`;

bothWays("a compressed study stays open as a list, and downloads whole", async (tab) => {
  await tab.openFile(file("study.pgn.gz", gzipSync(study)));
  await tab.see(".entry:disabled", "Ke3");
  await tab.click(".entry", "Italian <img src=x>");
  await tab.see(".comment", "<b>aim</b>");
  await tab.see(".opening", "Italian Game");
  await tab.press("Next game");
  await tab.see(".chapters", "2 of 3 Sicilian");
  await tab.play("d2d4");
  const whole = await tab.downloaded(() => tab.press("Download the whole file"));
  assert.match(whole, /Italian.*2\. Ke3.*1\. e4 \(1\. d4\).*Qxf7#/s);

  await tab.click(".chapters .current");
  await tab.fill("input[type=search]", "zoe");
  await tab.see("h2", "1 game");
  assert.match(await tab.downloaded(() => tab.press("Download Ada")), /^\[Event.*Qxf7#[^[]*\[%clk[^[]*$/s);
  await tab.press("Delete Ada");
  await tab.see("h2", "0 games");
  await tab.click(".toast button", "Undo");
  await tab.see("h2", "1 game");
  await tab.reload();
  await tab.see("h2", "4 games");
  assert.equal(await tab.downloaded(() => tab.press("Download all")), whole);
});

pageTest("5,000 games are kept and searched", async (tab) => {
  const game = (i) => `[White "Player ${i}"]\n[Black "Rival ${i % 7}"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0\n\n`;
  await tab.openFile(file("many.pgn", Array.from({ length: 5000 }, (_, i) => game(i)).join("")));
  await tab.see("h2", "5,000 games");
  // The times are printed, not asserted: they mean something only on an idle machine.
  console.time("opening 5,000 games");
  await tab.reload();
  await tab.see("h2", "5,000 games");
  console.timeEnd("opening 5,000 games");
  console.time("searching them");
  await tab.fill("input[type=search]", "lopez 4999");
  await tab.see("h2", "1 game");
  console.timeEnd("searching them");
  await tab.click(".entry", "Player 4999");
  await tab.moves(6);
});

pageTest("a game beyond the limits is refused, and the server lives on", async (tab) => {
  await tab.openFile(file("huge.pgn.gz", gzipSync(`1. e4 ${"(d4)".repeat(4_000_000)}`)));
  await tab.see("[role=alert]", "1 MiB");
  await tab.paste("1. d4 *");
  await tab.moves(1);
});

/** Has the database refuse what is put into it, as it does when the disk is full. */
function setFull(full) {
  probe.put ??= IDBObjectStore.prototype.put;
  const refuse = () => {
    throw new DOMException("", "QuotaExceededError");
  };
  IDBObjectStore.prototype.put = full ? refuse : probe.put;
}

bothWays("full storage gets a message and loses nothing", async (tab) => {
  await tab.paste("1. c4 *");
  await tab.moves(1);
  await tab.paste("1. e4 e5 *");
  await tab.click(".move", "e5");
  await tab.run(setFull, true);
  await tab.play("g1f3");
  await tab.see("[role=alert]", "storage is full");
  assert.match(await tab.downloaded(() => tab.click(".problem button", "Download")), /2\. Nf3/);
  await tab.paste(study);
  await tab.see("dialog [role=alert]", "No game of the file was added");
  await tab.press("Close");

  await tab.run(setFull, false);
  await tab.press("Games");
  await tab.click("li:last-child button", "Delete");
  await tab.gone("[role=alert]");
  await tab.see("h2", "1 game");
  await tab.reload();
  await tab.see("h2", "1 game");
  await tab.see(".entry", "2 moves");
});
