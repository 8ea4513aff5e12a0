// Starts a real server and a real browser. FRAM names a built binary, and CHROMIUM a browser that is not on PATH.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** Runs `fram serve` on a free loopback port. */
export async function serve(...flags) {
  const scratch = mkdtempSync(join(tmpdir(), "fram-"));
  const binary = process.env.FRAM ?? join(scratch, "fram");
  if (!process.env.FRAM) {
    const root = new URL("../../../../..", import.meta.url);
    execFileSync("go", ["build", "-o", binary, "./cmd/fram"], { cwd: root, stdio: "inherit" });
  }
  const child = spawn(binary, ["serve", "--addr", "127.0.0.1:0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const [url] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exit.then(([status]) => Promise.reject(new Error(`fram serve exited with status ${status}`))),
  ]);
  async function stop() {
    child.kill("SIGINT");
    const [status] = await exit;
    rmSync(scratch, { recursive: true });
    return status;
  }
  return { url, stop };
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; install it, or set CHROMIUM");
  const args = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);
  return chromium.launch({ executablePath, args: [...args, "--no-first-run"] });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Waits until the board shows a position whose FEN starts with the given text. */
export const shows = (page, fen) => page.locator(`.chessboard[data-fen^="${fen}"]`).waitFor();

/** Drags a piece, as in "e2e4", once it is the user's turn. */
export async function drag(page, move) {
  await page.locator(".chessboard.ready").waitFor();
  // The board ignores the pointer until it has drawn the last move, which takes it a few frames.
  await page.evaluate(async () => {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  });
  const square = (name) => page.locator(`.square[data-square=${name}]`);
  await square(move.slice(0, 2)).dragTo(square(move.slice(2)), { steps: 2 });
}

export async function paste(page, text) {
  await page.locator(".chessboard").waitFor();
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function drop(page, bytes) {
  await page.locator(".chessboard").waitFor();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "games.pgn"));
      return transfer;
    },
    [...bytes],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
