// What earlier releases stored in a browser must open whole. Mend the page, and leave their files alone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { downloadedPGN } from "./games.mjs";
import { pageTest } from "./harness.mjs";

const recorded = (name) => JSON.parse(readFileSync(new URL(`../../../../release/testdata/${name}`, import.meta.url)));

pageTest(
  "what the first release stored is in the library, once",
  async (tab) => {
    await tab.shows("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w");
    await tab.see(".accuracy", "92%");
    assert.match(await downloadedPGN(tab), /Zoë.*\{An early sortie\} \(2\. Nf3 \$1 d6\).*Nf6 \$4.*Qxf7# 1-0/);
    await tab.press("Play");
    assert.deepEqual(await tab.moves(4), ["e4", "c5", "Nc3", "a6"]);
    await tab.see(".seat.black", "RedQueen");
    await tab.see(".seat.white .clock.running");

    await tab.press("Coach");
    await tab.see(".figures", "91.6%");
    await tab.press("Games");
    await tab.press("Delete Ada");
    await tab.see("h2", "1 game");
    await tab.reload();
    await tab.see("h2", "1 game");
  },
  { storage: recorded("68ae890/browser.json") },
);

// record.mjs made these.
for (const release of ["5bad8d3"]) {
  pageTest(
    `the games, reviews and practice that ${release} stored are all there`,
    async (tab) => {
      await tab.press("Play");
      assert.equal((await tab.moves(2))[0], "e4");
      await tab.play("d2d3");

      await tab.press("Coach");
      await tab.see("h2", "2 games: 0 won, 0 drawn, 2 lost");
      await tab.see(".costs", "Fork");
      await tab.see(".practice", "Your score: 0 of 1 try");

      await tab.press("Games");
      await tab.see("h2", "5 games");
      await tab.click(".entry", "Ada");
      await tab.see(".graph");
      assert.match(await downloadedPGN(tab), /Zoë.*Nf6 \$4.*0:04:13.*\(3\.\.\. g6 4\. Qf3\).*Qxf7#/);
      await tab.press("Games");
      await tab.click(".entry", "Sicilian");
      await tab.see(".sheet", "Sharp");
    },
    recorded(`${release}/browser.json`),
  );
}
