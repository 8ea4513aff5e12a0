// Starts a real server and a real browser. BROWSER is chromium or firefox-esr, on PATH; FRAM names a built binary.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { Tab } from "./tab.mjs";

const program = process.env.BROWSER ?? "chromium";
export const isFirefox = program.includes("firefox");

export const scratch = mkdtempSync(join(tmpdir(), "fram-"));
const binary = process.env.FRAM ?? join(scratch, "fram");

/** Runs `fram serve` on the loopback port given, or on a free one. */
export async function serve({ port = 0, reviewNodes = 2000 } = {}) {
  const flags = ["--addr", `127.0.0.1:${port}`, "--hash", "4", "--review-nodes", String(reviewNodes)];
  const child = spawn(binary, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const exit = once(child, "exit");
  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exit.then(([status]) => Promise.reject(new Error(`fram serve exited with status ${status}`))),
  ]);
  async function stop() {
    child.kill("SIGINT");
    assert.equal((await exit)[0], 0);
  }
  return { url, port: new URL(url).port, stop };
}

function launch() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, program));
  const executablePath = [program, ...onPath].find(existsSync);
  if (!executablePath) throw new Error(`${program} is not on PATH; install it, or set BROWSER`);
  const common = { executablePath, timeout: 180_000 };
  if (isFirefox) {
    // Firefox speaks WebDriver BiDi. Nothing that it asks for may leave this machine.
    const extraPrefsFirefox = {
      "ui.prefersReducedMotion": 1,
      "dom.w3c_touch_events.enabled": 1,
      "network.dns.disabled": true,
      "dom.ipc.processPrelaunch.enabled": false,
      "fission.autostart": false,
    };
    return puppeteer.launch({ ...common, browser: "firefox", extraPrefsFirefox });
  }
  const args = ["--no-sandbox", "--disable-gpu", "--disable-component-update", "--force-prefers-reduced-motion"];
  return puppeteer.launch({ ...common, args: [...args, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
}

let server;
let browser;
let spare;

before(async () => {
  if (!process.env.FRAM) {
    const root = new URL("../../../../..", import.meta.url);
    execFileSync("go", ["build", "-o", binary, "./cmd/fram"], { cwd: root, stdio: "inherit" });
  }
  [server, browser] = await Promise.all([serve(), launch()]);
  spare = await Tab.open(browser);
});

after(async () => {
  await browser?.close();
  await server?.stop();
  rmSync(scratch, { recursive: true });
});

/**
 * Runs a test on a page that has stored nothing but `storage` and `database`, and fails it for any script error. With
 * touch, the screen is a phone's. Tests share a tab, as a new one costs more than most of them.
 */
export function pageTest(name, run, { touch = false, storage = {}, database } = {}) {
  test(`${name} (${touch ? "phone" : "desktop"})`, async () => {
    await spare.start(server.url, { touch, storage, database });
    const others = [];
    async function openAnother() {
      const other = await Tab.open(browser);
      others.push(other);
      await other.visit(server.url, touch);
      return other;
    }
    try {
      await run(spare, openAnother);
      assert.deepEqual(
        [spare, ...others].flatMap((tab) => tab.faults),
        [],
      );
    } catch (error) {
      error.message += `\n${spare.faults.join("\n")}\nThe page says: ${(await spare.text("#app")).slice(0, 1500)}`;
      throw error;
    } finally {
      for (const other of others) await other.page.close();
    }
  });
}

/** Runs a test on a desktop with a mouse, and on a phone by touch. */
export function bothWays(name, run, options) {
  for (const touch of [false, true]) pageTest(name, run, { ...options, touch });
}
