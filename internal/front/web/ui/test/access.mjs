import assert from "node:assert/strict";
import { fork, reviewed, scholar, startGame } from "./games.mjs";
import { pageTest } from "./harness.mjs";

/** Goes through every screen, and returns all that inspect finds on them. */
async function tour(tab, inspect) {
  const found = [];
  async function look(selector) {
    await tab.see(selector);
    found.push(...(await inspect()));
  }
  await tab.press("Other");
  await look(".number-field");
  await startGame(tab);
  await tab.play("e2e4");
  await tab.moves(2);
  await look(".chessboard.ready");
  await reviewed(tab, scholar);
  await tab.click(".sheet > .blunder");
  await look(".remark.blunder");
  await tab.choose("Comment and glyphs");
  await look("dialog");
  await tab.press("Cancel");
  await tab.press("Why?");
  await look(".why table");
  await tab.choose("Set up a position");
  await look(".palette");
  await tab.paste(scholar + fork);
  await look(".entry");
  await tab.click(".entry", "Bo");
  await tab.press("Lines");
  await look(".chapters");
  await tab.press("Coach");
  await look(".figures");
  await tab.run(() => {
    const select = document.querySelector("select");
    select.value = "Zoë";
    select.dispatchEvent(new Event("change"));
  });
  await tab.press("Practise");
  await look(".feedback");
  return [...new Set(found)];
}

function smallTargets() {
  const controls = document.querySelectorAll(
    "button, a, select, .switch, .choice label, input:not([type=radio], [type=checkbox])",
  );
  // The squares are as large as the screen allows.
  const small = [...controls].filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return control.checkVisibility() && !control.closest(".squares") && Math.min(width, height) < 43.5;
  });
  const overflow = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
  return [...small.map((control) => `small: ${control.outerHTML.slice(0, 100)}`), ...overflow];
}

pageTest("axe-core finds nothing serious", async (tab) => {
  assert.deepEqual(await tour(tab, () => tab.violations()), []);
});

pageTest(
  "a phone in the dark has targets of 44 px, and nothing serious for axe-core",
  async (tab) => {
    assert.deepEqual(await tour(tab, async () => [...(await tab.run(smallTargets)), ...(await tab.violations())]), []);
  },
  { touch: true, storage: { "fram.theme": JSON.stringify({ version: 1, value: "dark" }) } },
);

pageTest(
  "the heat map's digits are readable on a phone",
  async (tab) => {
    await tab.paste("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4");
    await tab.press("Why?");
    await tab.see(".chip text");
    const size = await tab.run(() => {
      const digit = document.querySelector(".chip text");
      return Number.parseFloat(getComputedStyle(digit).fontSize) * digit.getScreenCTM().a;
    });
    assert.ok(size >= 14, `the digits are set in ${size} px`);
  },
  { touch: true },
);

pageTest("a game is played to its end with keys alone", async (tab) => {
  async function activate(name) {
    for (let tabs = 0; (await tab.text(":focus")).trim().split("\n")[0] !== name; tabs++) {
      assert.ok(tabs < 60, `Tab does not reach ${name}`);
      await tab.keys("Tab");
    }
    await tab.keys("Enter");
  }
  await tab.see(".chessboard.ready");
  await activate("Start game");
  await tab.see(".status", "Your move");
  await tab.keys("m");
  for (const [i, move] of ["nf3", "h1g1"].entries()) {
    await tab.see(".chessboard.ready");
    await tab.page.keyboard.type(move);
    await tab.keys("Enter");
    await tab.moves(2 * i + 2);
  }
  await activate("Resign");
  await activate("Yes, resign");
  await tab.see(".status", "Fram won");
  await tab.keys("Home");
  await tab.shows("rnbqkbnr/pppppppp/8/8/8/8/");
});
