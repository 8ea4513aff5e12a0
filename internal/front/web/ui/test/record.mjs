// Has the page store one record of each kind, and saves them for released.mjs.
//
//   FRAM=RELEASED_BINARY node test/record.mjs NEW_FOLDER/browser.json
import { writeFileSync } from "node:fs";
import { fork, scholar } from "./games.mjs";
import { pageTest } from "./harness.mjs";

const unopened = `[ChapterName "Italian"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 *

[ChapterName "Sicilian"]

1. e4 c5 {Sharp} *
`;

/** Runs in the page. */
async function everythingStored() {
  const answer = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const connection = await answer(indexedDB.open("fram"));
  const stores = {};
  for (const name of connection.objectStoreNames) {
    stores[name] = await answer(connection.transaction(name).objectStore(name).getAll());
  }
  connection.close();
  return { storage: { ...localStorage }, database: { version: connection.version, stores } };
}

pageTest("the page's storage is recorded", async (tab) => {
  await tab.paste(scholar + fork);
  await tab.press("Review all");
  await tab.see(".toast", "Reviewed 2 games");

  await tab.press("Coach");
  await tab.press("Practise");
  await tab.see(".context");
  await tab.play((await tab.text(".context")).includes("Nf6") ? "g8f6" : "a4c6");
  await tab.see(".feedback.mistake");
  await tab.press("Stop practising");

  await tab.press("Play");
  await tab.play("e2e4");
  await tab.moves(2);

  await tab.paste(unopened);
  await tab.see(".entry", "Sicilian");
  writeFileSync(process.argv[2], `${JSON.stringify(await tab.run(everythingStored))}\n`);
});
