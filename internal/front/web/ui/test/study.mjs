import assert from "node:assert/strict";
import { downloadedPGN, reviewed, scholar } from "./games.mjs";
import { bothWays, pageTest } from "./harness.mjs";

pageTest("a king castles by its own step, or by going to its rook", async (tab) => {
  await tab.paste("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
  await tab.shows("r3k3/");
  await tab.play("e1g1", "e8a8");
  await tab.shows("2kr4/8/8/8/8/8/8/5RK1 w");

  await tab.paste("1k6/8/8/8/8/8/8/6KR w H - 0 1");
  await tab.shows("1k6/");
  await tab.play("g1h1");
  await tab.see("g[data-piece=wr][data-square=f1]");
  assert.deepEqual(await tab.moves(), ["O-O"]);
});

bothWays("undoing a deletion keeps the moves played since", async (tab) => {
  await tab.paste("1. e4 e5 {mine} 2. Nf3 0-1");
  await tab.click(".move", "e5");
  await tab.choose("Delete from this move");
  await tab.shows("rnbqkbnr/pppppppp/8/8/4P3/");
  await tab.play("c7c5");
  await tab.press("Undo");
  await tab.see(".variation", "c5");
  assert.match(await downloadedPGN(tab), /1\. e4 e5 \{mine\} \(1\.\.\. c5\) 2\. Nf3 0-1/);
});

bothWays("the result and the accuracies follow the main line", async (tab) => {
  await reviewed(tab, scholar);
  assert.match(await downloadedPGN(tab), /Result "1-0".*WhiteAccuracy/);
  await tab.click(".variation .move", "g6");
  await tab.choose("Make this the main line");
  await tab.gone(".result, .accuracy");
  const pgn = await downloadedPGN(tab);
  assert.match(pgn, /Result "\*".* \* $/);
  assert.doesNotMatch(pgn, /Accuracy/);

  await tab.click(".variation .move", "Qxf7#");
  await tab.choose("Make this the main line");
  await tab.see(".result", "1–0");
  await tab.see(".accuracy");
  await tab.choose("Delete from this move");
  await tab.gone(".result, .accuracy");
});

pageTest("two tabs analyse one game, and the moves of both are kept", async (tab, openAnother) => {
  await tab.paste("1. e4 e5 *");
  await tab.moves(2);
  // This tab hears nothing of the other's change, as if it had been asleep.
  const other = await openAnother();
  await other.run(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await other.play("d2d4");
  await other.press("Games");
  await other.see(".entry");

  await tab.page.bringToFront();
  await tab.keys("ArrowRight", "ArrowLeft");
  await tab.play("c2c4");
  await tab.see(".variation", "d4");
  await tab.reload();
  await tab.press("Analyse");
  assert.match(await downloadedPGN(tab), /1\. e4 \(1\. d4\) \(1\. c4\) 1\.\.\. e5/);
});

bothWays("comments, glyphs and names can be edited, and the clock stays", async (tab) => {
  await tab.paste("1. e4 $2 {[%clk 0:03:00] old} *");
  await tab.click(".move", "e4");
  await tab.choose("Comment and glyphs");
  await tab.fill("textarea", "<b>new</b>");
  for (const name of ["!?", "±", "Save"]) await tab.click("dialog :is(label, button)", name);
  await tab.see(".comment", "<b>new</b>");
  await tab.choose("Game details");
  await tab.fill("dialog input", "Ada");
  await tab.press("Save");
  assert.match(await downloadedPGN(tab), /White "Ada".*1\. e4 \$5 \$16 \{\[%clk 0:03:00\]\} \{<b>new<\/b>\}/);
});

bothWays("a position is set up by hand", async (tab) => {
  await tab.press("Analyse");
  await tab.choose("Set up a position");
  await tab.press("Clear");
  await tab.see(".problem", "king");
  for (const name of ["e1,", "white rook", "h1,", "black king", "a8,", "c8,", "White O-O"]) await tab.press(name);
  await tab.click(".choice label", "Black");
  await tab.press("Analyse it");
  await tab.see('.study .chessboard[data-fen="2k5/8/8/8/8/8/8/4K2R b K - 0 1"]');
});

pageTest("a faulty FEN is named as one, and analysis shows lines and reasons", async (tab) => {
  await tab.paste("rnbqkbnr/pppppppp/8/8/4P");
  await tab.see("[role=alert]", "FEN");
  assert.doesNotMatch(await tab.text("[role=alert]"), /PGN/);
  await tab.fill("textarea", "4k3/pppp4/8/3q4/8/2N5/PPPP4/2K4R w");
  await tab.click("dialog button", "Open");
  await tab.press("Engine");
  await tab.see(".lines li:first-child .move:first-child", "Nxd5");
  await tab.see(".arrow.best");
  await tab.see(".eval-bar.white-leads:not(.idle)");
  await tab.press("Engine");

  await tab.press("Why?");
  await tab.see(".why tr", "MaterialMore, or stronger, pieces and pawns−");
  await tab.see(".heat.white");
});
