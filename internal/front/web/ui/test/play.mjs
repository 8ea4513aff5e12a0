import assert from "node:assert/strict";
import { downloadedPGN, playFrom, startGame } from "./games.mjs";
import { bothWays, pageTest } from "./harness.mjs";

/** Moves that stay legal, and cannot lose at once, whatever the engine replies. */
const quiet = ["g1f3", "h1g1", "g1h1"];

bothWays("the promotion chooser stays open until a piece is chosen", async (tab) => {
  await playFrom(tab, "8/1P4k1/8/8/8/8/6P1/4K3 w - - 0 1");
  await startGame(tab);
  await tab.play("b7b8");
  await tab.press("Cancel the promotion");
  await tab.gone(".promotion");
  await tab.play("b7b8");
  await tab.press("Rook");
  assert.equal((await tab.moves(1))[0], "b8=R");
});

pageTest(
  "the board and both clocks stay in view",
  async (tab) => {
    await tab.run(() => scrollTo(0, 9999));
    await startGame(tab, "3+2");
    for (const [i, move] of quiet.entries()) {
      await tab.play(move);
      await tab.moves(2 * i + 2);
      assert.equal(await tab.run(() => scrollY), 0);
    }
    const inView = (selector) => {
      const floor = document.querySelector(".navigation").getBoundingClientRect().top;
      const boxes = [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
      return boxes.filter(({ top, bottom }) => top >= 0 && bottom <= floor).length;
    };
    assert.equal(await tab.run(inView, ".chessboard, .clock, .status .actions"), 4);
    assert.equal(await tab.run(() => document.documentElement.scrollWidth <= innerWidth), true);
  },
  { touch: true },
);

bothWays("a double click on Resign asks first and keeps every move; a rematch swaps colours", async (tab) => {
  await tab.play("e2e4");
  const moves = await tab.moves(2);
  await tab.press("Resign", 2);
  await tab.press("Yes, resign", 2);
  await tab.see(".status", "Fram won");
  assert.deepEqual(await tab.moves(), moves);

  await tab.press("Rematch");
  await tab.see(".seat.black", "You");
  await tab.moves(1);
  await tab.press("Games");
  await tab.see(".entry", "You – Fram level 50–1");
});

bothWays("a second tab neither loses on time nor overwrites moves", async (tab, openAnother) => {
  await startGame(tab, "3+2");
  await tab.play(quiet[0]);
  await tab.moves(2);
  const other = await openAnother();
  await other.moves(2);
  await tab.page.bringToFront();
  await tab.click(".status h2");
  await other.see(".status", "Open in another tab");
  await other.skip(600);
  await tab.play(quiet[1]);
  const moves = await tab.moves(4);
  assert.deepEqual(await other.moves(4), moves);

  await other.page.bringToFront();
  await other.reload();
  assert.deepEqual(await other.moves(4), moves);
  await other.see(".status", "Your move");
});

bothWays("New game keeps the game in progress", async (tab) => {
  await tab.play("e2e4");
  const moves = await tab.moves(2);
  await tab.press("New game");
  for (const square of ["d2", "d4"]) await tab.click(`.square[data-square=${square}]`);
  await tab.press("Back to the game");
  assert.deepEqual(await tab.moves(2), moves);

  await tab.press("New game");
  await startGame(tab);
  await tab.press("Games");
  await tab.click(".entry", "1 move");
  assert.deepEqual(await tab.moves(2), moves);
  await tab.see(".status", "Your move");
});

bothWays("stepping back while the engine thinks offers the way back", async (tab) => {
  const release = await tab.hold("move");
  await tab.play("e2e4");
  await tab.press("Previous move");
  await release();
  await tab.moves(2);
  await tab.see(".status", "An earlier position");
  await tab.press("Back to the game");
  await tab.play("g1f3");
});

bothWays("a premove is played at once, and a hint shows the piece and then the move", async (tab) => {
  await playFrom(tab, "7k/p7/5PK1/8/8/8/8/8 w - - 0 1");
  await startGame(tab);
  await tab.press("Hint");
  await tab.see(".status", "move the piece on f6");
  await tab.press("Hint");
  await tab.see(".arrow.better");

  const release = await tab.hold("move");
  await tab.play("f6f7");
  await tab.gesture("f7f8");
  await tab.see(".status", "Premove f7–f8");
  await release();
  await tab.see(".status", "You won");
  assert.equal((await tab.moves())[2], "f8=Q#");
});

bothWays("the engine declines a draw when it is better, and takes one when it is lost", async (tab) => {
  for (const [fen, selector, answer] of [
    ["rr2k3/8/8/8/8/8/6PP/7K w - - 0 1", ".toast", "declines the draw"],
    ["4k3/8/8/8/8/8/6PP/RR5K w - - 0 1", ".status", "DrawAgreement"],
  ]) {
    await playFrom(tab, fen);
    await startGame(tab);
    await tab.play("h2h3");
    await tab.press("Offer draw");
    await tab.see(selector, answer);
  }
  assert.match(await downloadedPGN(tab), /\[Result "1\/2-1\/2"\]/);
});

bothWays("2.5 minutes stay as typed, and Chess960 no. 518 downloads with its FEN", async (tab) => {
  await tab.see(".level", "about ");
  await tab.press("Other");
  await tab.fill(".number-field input", "301");
  await tab.see("[role=alert]", "to 300");
  await tab.fill(".number-field input", "2.5");
  await tab.press("Chess960");
  await tab.fill("input[placeholder=Random]", "518");
  await tab.shows("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha");
  await startGame(tab);
  await tab.see(".clock", "2:30");
  const pgn = await downloadedPGN(tab);
  for (const tag of ['TimeControl "150+0"', 'Variant "Chess960"', 'SetUp "1"', 'FEN "rnbqkbnr/']) {
    assert.ok(pgn.includes(tag), `no ${tag} in ${pgn}`);
  }
});

pageTest("a game and its clock survive a reload, moves can be taken back, and a flag falls", async (tab) => {
  await startGame(tab, "black", "RedQueen", "3+2");
  await tab.play("g8f6");
  const moves = await tab.moves(3);
  await tab.see(".seat.black .clock.running");
  await tab.skip(61);
  await tab.reload();
  assert.deepEqual(await tab.moves(3), moves);
  await tab.see(".seat.black .clock.running");
  assert.match(await tab.text(".seat.black .clock"), /^[01]:/);

  await tab.skip(120);
  await tab.keys("f"); // any redraw notices
  await tab.see(".status", "RedQueen won");
  assert.equal(await tab.text(".seat.black .clock"), "0:00.0");
  await tab.press("Take back");
  await tab.see(".status", "Your move");
  assert.deepEqual(await tab.moves(), moves.slice(0, 1));
  await tab.press("Games");
  await tab.see("h2", "2 games");
});
