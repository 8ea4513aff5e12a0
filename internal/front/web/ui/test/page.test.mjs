import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { button, drag, drop, launch, paste, serve, shows } from "./harness.mjs";

let server;
let browser;

before(async () => {
  // With one search at a time, any that is not stopped makes the next one fail.
  server = await serve("--searches", "1", "--hash", "8", "--review-nodes", "5000");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  assert.equal(await server?.stop(), 0);
});

/** Runs a test in a fresh tab, and fails it for any script error or any request to another server. */
function pageTest(name, run, options) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (m) => m.type() === "error" && !/status of 400/.test(m.text()) && faults.push(m.text()));
    page.on("request", (r) => r.url().includes(server.url) || faults.push(`requested ${r.url()}`));
    try {
      await page.goto(server.url);
      await run(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

const sheet = (page) => page.locator(".sheet > .move");
const fenOf = (page) => page.locator(".chessboard").getAttribute("data-fen");

async function choose(page, item) {
  await button(page, "More").click();
  await button(page, item).click();
}

async function downloaded(page, click) {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFile(await file.path(), "utf8");
}

async function playFrom(page, fen) {
  await paste(page, fen);
  await shows(page, fen);
  await choose(page, "Play from here");
}

pageTest("a game is won by underpromotion", async (page) => {
  await playFrom(page, "7k/p7/5PK1/8/8/8/8/8 w - - 0 1");
  await page.getByLabel("3+2").check();
  await button(page, "Start game").click();
  await drag(page, "f6f7");
  await sheet(page).nth(1).waitFor();

  await drag(page, "f7f8");
  await page.keyboard.press("Escape");
  await page.locator(".promotion").waitFor({ state: "detached" });
  await drag(page, "f7f8");
  await button(page, "Rook").click();
  await page.getByText("You won").waitFor();
  await page.locator("g[data-piece=wr][data-square=f8]").waitFor();

  const pgn = await downloaded(page, () => choose(page, "Download PGN"));
  assert.match(pgn, /\[TimeControl "180\+2"\]/);
  assert.match(pgn, /1\. f7 \{\[%clk 0:03:00\]\} 1\.\.\. a[56] .*2\. f8=R#.*1-0\n/s);
});

pageTest("a game survives a reload, and moves can be taken back", async (page) => {
  await drag(page, "e2e5");
  await drag(page, "e2e4");
  await sheet(page).nth(1).waitFor();
  const afterReply = await fenOf(page);

  await page.locator(".chessboard.ready").waitFor();
  await page.keyboard.press("m");
  await page.keyboard.type("nf3\n");
  await sheet(page).nth(3).waitFor();
  const moves = await sheet(page).allTextContents();
  assert.deepEqual([moves[0], moves[2]], ["e4", "Nf3"]);

  await page.reload();
  await sheet(page).nth(3).waitFor();
  assert.deepEqual(await sheet(page).allTextContents(), moves);
  await button(page, "Take back").click();
  await shows(page, afterReply);
  await button(page, "Resign").click();
  await page.getByText("Fram won").waitFor();
});

pageTest("Black plays Chess960 against another profile, and loses on time", async (page) => {
  await page.clock.install();
  for (const option of ["black", "RedQueen", "3+2", "Chess960"]) await page.getByLabel(option, { exact: true }).check();
  await page.getByLabel("Position").fill("0");
  await shows(page, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf");
  await button(page, "Start game").click();
  await drag(page, "a7a6");
  await page.locator(".seat.black .clock.running").waitFor();
  await page.clock.fastForward("01:01");
  await page.reload();
  assert.match(await page.locator(".seat.black .clock.running").textContent(), /^[01]:/);
  await page.clock.fastForward("02:00");
  await page.getByText("RedQueen won").waitFor();
  assert.equal(await page.locator(".seat.black .clock").textContent(), "0:00.0");
});

pageTest("a king castles by its own step, or by going to its rook", async (page) => {
  await paste(page, "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
  await shows(page, "r3k3/");
  await drag(page, "e1g1");
  await shows(page, "r3k3/8/8/8/8/8/8/5RK1 b");
  await drag(page, "e8a8");
  await shows(page, "2kr4/8/8/8/8/8/8/5RK1 w");

  await paste(page, "1k6/8/8/8/8/8/8/6KR w H - 0 1");
  await shows(page, "1k6/");
  await drag(page, "g1h1");
  await page.locator("g[data-piece=wr][data-square=f1]").waitFor();
  assert.deepEqual(await sheet(page).allTextContents(), ["O-O"]);

  await choose(page, "New analysis");
  await button(page, "Undo").click();
  await shows(page, "1k6/8/8/8/8/8/8/5RK1 b");
});

const games = `[White "First"]

1. e4 e5 2. Ke3 *

[White "René <img src=x>"]
[Black "Second"]

1. e4 {<b>mine</b>} e5 (1... c5 2. Nf3) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
`;

pageTest("a dropped PGN is stepped through, reviewed, retried and downloaded", async (page) => {
  await drop(page, Buffer.from(games, "latin1"));
  await page.getByText(/line 3.*Ke3/).waitFor();
  await page.getByRole("button", { name: /Second/ }).click();
  await page.locator(".seat").getByText("René <img src=x>").waitFor();
  await page.getByText("<b>mine</b>").waitFor();

  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await shows(page, "rnbqkbnr/pp1ppppp/8/2p5/4P3/");
  for (const key of ["Home", "End"]) await page.keyboard.press(key);
  await shows(page, "r1bqkb1r/pppp1Qpp/");

  await button(page, "Review game").click();
  await page.locator(".sheet > .blunder", { hasText: "Nf6??" }).waitFor();
  await page.reload();
  const pgn = await downloaded(page, () => button(page, "Annotated PGN").click());
  const words = pgn.replace(/\s+/g, " ");
  for (const part of ["René", "{<b>mine</b>}", "(1... c5 2. Nf3)", "Nf6 $4", "{Blunder: ", "[%eval #1]"]) {
    assert.ok(words.includes(part), `no ${part} in ${pgn}`);
  }
  assert.match(await downloaded(page, () => button(page, "HTML report").click()), /René &lt;img/);

  await page.locator(".card.black").getByText("Retry mistakes").click();
  while (!(await page.locator(".context").textContent()).includes("Nf6")) await button(page, "Skip").click();
  await drag(page, "a7a6");
  await page.locator(".feedback.mistake .move", { hasText: "Qxf7#" }).waitFor();
  await button(page, "Try again").click();
  await drag(page, "g7g6");
  await page.locator(".feedback.good").waitFor();
});

pageTest("analysis shows lines, arrows and reasons, and stops when its tab closes", async (page) => {
  await paste(page, "8/8/8/8/8/8/8/K7 w - - 0 1");
  await page.getByRole("alert").getByText(/king/).waitFor();
  await page.getByLabel("PGN or FEN").fill("4k3/pppp4/8/3q4/8/2N5/PPPP4/2K4R w - - 0 1");
  await button(page, "Open").click();
  await page.locator(".lines li").nth(2).locator(".move").first().waitFor();
  await page.locator(".lines li:first-child .move:first-child", { hasText: "Nxd5" }).waitFor();
  await page.locator(".arrow.best").waitFor();
  await page.locator(".eval-bar.white-leads:not(.idle)").waitFor();

  await button(page, "Why?").click();
  await page.locator(".why tr", { hasText: "Material" }).locator(".black").waitFor();
  await page.locator(".heat.white").first().waitFor();

  await page.close();
  const body = JSON.stringify({ fen: "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", lines: 1, depth: 1 });
  const response = await fetch(`${server.url}api/analyse`, { method: "POST", body });
  assert.match(await response.text(), /"done":true/);
});

pageTest(
  "a phone plays by taps, with nothing off the side of the screen",
  async (page) => {
    const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.locator(".chessboard.ready").waitFor();
    await fits();
    for (const square of ["d2", "d4"]) await page.locator(`.square[data-square=${square}]`).tap();
    await sheet(page).nth(1).waitFor();
    await fits();
    await button(page, "More").click();
    const { x, width } = await button(page, "Copy FEN").boundingBox();
    assert.ok(x >= 0 && width > 100 && x + width <= 360, "the menu is off the screen");
    await button(page, "Review the game so far").click();
    await page.locator(".graph").waitFor();
    await fits();
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);
