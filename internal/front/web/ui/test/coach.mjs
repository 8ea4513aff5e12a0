import assert from "node:assert/strict";
import { fork, reviewed, scholar } from "./games.mjs";
import { bothWays, pageTest, serve } from "./harness.mjs";

/** Skips to the mistake that was that move. */
async function skipTo(tab, move) {
  for (;;) {
    await tab.see(".context");
    const heading = await tab.text(".retry h2");
    if ((await tab.text(".context")).includes(move)) return;
    await tab.press("Skip");
    await tab.gone(".retry h2", heading);
  }
}

bothWays("a review shows the opening, the tactic and the time, and its mistakes can be retried", async (tab) => {
  await reviewed(tab, scholar);
  await tab.click(".sheet > .blunder", "Nf6??");
  await tab.see(".opening", "King's Pawn Game");
  await tab.see(".remark", "Took 7 s");
  await tab.see(".card.black", "47 s used");
  await tab.see(".arrow.tactic");
  assert.match(await tab.downloaded(() => tab.press("HTML report")), /Zoë/);

  await tab.click(".card.black button", "Retry mistakes");
  await skipTo(tab, "Nf6");
  assert.equal(await tab.run(() => scrollY), 0);
  await tab.play("a7a6");
  await tab.see(".feedback.mistake .move", "Qxf7#");
  await tab.press("Try again");
  await tab.play("g7g6");
  await tab.see(".feedback.good");
  await tab.see(".points", "0 of 1 solved");
});

bothWays("many games are reviewed during play, summed up, and practised", async (tab) => {
  await tab.paste(scholar + fork);
  const release = await tab.hold("review");
  await tab.press("Review all");
  await tab.see(".batch", "Reviewing 1 of 2");
  await tab.press("Play");
  await tab.play("e2e4");
  await release();
  await tab.see(".toast", "Reviewed 2 games");

  await tab.press("Coach");
  await tab.see("h2", "2 games: 0 won, 0 drawn, 2 lost");
  await tab.see(".costs", "Fork");
  const due = Number.parseInt(await tab.text(".practice h2"), 10);
  await tab.press("Practise");
  await skipTo(tab, "Nf6");
  await tab.play("g8f6");
  await tab.press("Next");
  await tab.gone(".feedback.mistake");
  await skipTo(tab, "Nf6");
  await tab.see(".retry h2", "Once more");
  await tab.press("Stop practising");
  await tab.see(".practice", `${due} mistakes to practiseYour score: 0 of 1 try`);

  await tab.press("Practise");
  await tab.see(".context", "Nf6");
  await tab.play("g7g6");
  await tab.see(".points", "1 of 1 solved");
  await tab.press("Stop practising");
  await tab.see(".practice h2", `${due - 1} mistake`);
});

pageTest("moves and comments made during a review are kept", async (tab) => {
  await tab.paste(scholar);
  const release = await tab.hold("review");
  await tab.press("Review game");
  await tab.play("d2d4");
  await release();
  await tab.see(".sheet > .blunder", "Nf6??");
  await tab.see(".variation", "1.d4");
});

bothWays("a server that stops during a review gives a plain message, and the review goes on later", async (tab) => {
  let server = await serve({ reviewNodes: 1e9 });
  try {
    await tab.visit(server.url);
    await tab.paste(scholar);
    await tab.press("Review game");
    await tab.see("h2", "Reviewing the game");
    await server.stop();
    await tab.see(".halted", "“fram serve”");
    assert.doesNotMatch(await tab.text("#app"), /context/i);
    server = await serve({ port: server.port });
    await tab.click(".halted button", "Try again");
    await tab.see(".graph");
  } finally {
    await server.stop();
  }
});
