// A browser's tab, driven as a user would: by real pointer and key events. It waits for conditions, never for times.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const patience = Number(process.env.PATIENCE ?? 60_000);

/** Runs in each page before its own script. */
function prepare() {
  const matching = (selector, text) =>
    [...document.querySelectorAll(selector)].filter(
      (element) =>
        element.checkVisibility() &&
        `${element.getAttribute("aria-label") ?? ""}\n${element.textContent}`.includes(text),
    );
  window.probe = { matching, downloads: [], skew: 0 };

  // Downloads are kept here, since each browser stores them in its own way.
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    window.probe.downloads.push(blob);
    return createObjectURL(blob);
  };
  HTMLAnchorElement.prototype.click = () => {};

  const now = performance.now.bind(performance);
  performance.now = () => now() + window.probe.skew;
}

/** Runs in a page that has no database, and makes the one that record.mjs saved. */
async function createDatabase({ version, stores }) {
  const request = indexedDB.open("fram", version);
  request.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath: "id" });
      for (const record of records) store.put(record);
    }
  };
  await new Promise((done) => request.addEventListener("success", done));
  request.result.close();
}

export class Tab {
  faults = [];

  static async open(browser) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.page.setDefaultTimeout(patience);
    tab.page.on("pageerror", (error) => tab.faults.push(String(error.stack ?? error)));
    tab.page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    await tab.page.evaluateOnNewDocument(prepare);
    return tab;
  }

  async visit(url, touch = this.touch) {
    if (touch !== this.touch) {
      const phone = {
        width: 390,
        height: 720,
        ...(process.env.BROWSER?.includes("firefox") ? {} : { hasTouch: true }),
      };
      await this.page.setViewport(touch ? phone : { width: 1100, height: 760 });
    }
    this.touch = touch;
    await this.page.goto(url);
    await this.settle();
  }

  /** Firefox drops a tap that comes before a new page is on the screen, so tap the logo until one arrives. */
  async settle() {
    await this.see("main");
    if (!this.touch) return;
    const logo = await this.locate("h1 img");
    await this.run(() => addEventListener("click", () => Object.assign(probe, { tapped: true })));
    for (let tries = 0; tries < 100 && !(await this.run(() => probe.tapped)); tries++) await this.point(logo);
  }

  /** Opens the page with nothing stored but the local storage and the database given. */
  async start(url, { touch, storage, database }) {
    await this.page.bringToFront();
    await this.page.goto(`${url}NOTICES.txt`);
    const quiet = { "fram.engine": JSON.stringify({ version: 1, value: { on: false, lines: 3 } }) };
    await this.run(
      async (items) => {
        sessionStorage.clear();
        localStorage.clear();
        Object.assign(localStorage, items);
        await new Promise((done) => indexedDB.deleteDatabase("fram").addEventListener("success", done));
      },
      { ...quiet, ...storage },
    );
    if (database) await this.run(createDatabase, database);
    this.faults = [];
    await this.visit(url, touch);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  run(script, ...args) {
    return this.page.evaluate(script, ...args);
  }

  /** Waits until a script, run in the page, returns something, and returns that. */
  async until(script, ...args) {
    const deadline = Date.now() + patience;
    for (;;) {
      const value = await this.run(script, ...args);
      if (value) return value;
      if (Date.now() > deadline)
        throw new Error(`still waiting for ${JSON.stringify(args)} in ${String(script).slice(0, 80)}`);
      await new Promise((done) => setTimeout(done, 25));
    }
  }

  see(selector, text = "") {
    return this.until((selector, text) => probe.matching(selector, text).length > 0, selector, text);
  }

  gone(selector, text = "") {
    return this.until((selector, text) => probe.matching(selector, text).length === 0, selector, text);
  }

  /** Waits until the board shows a position whose FEN starts with the given text. */
  shows(fen) {
    return this.see(`.chessboard[data-fen^="${fen}"]`);
  }

  text(selector) {
    return this.run((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  }

  texts(selector) {
    return this.run((selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent), selector);
  }

  /** Waits until the main line has at least so many moves, and returns them. */
  async moves(count = 0) {
    await this.until((count) => document.querySelectorAll(".sheet > .move").length >= count, count);
    return this.run(() => [...document.querySelectorAll(".sheet > .move")].map((move) => move.textContent));
  }

  /** Waits until the element with that text or label is drawn, still and under nothing else. Returns its centre. */
  locate(selector, text = "") {
    return this.until(
      async (selector, text) => {
        const found = probe.matching(selector, text);
        const name = (element) => (element.getAttribute("aria-label") ?? element.textContent).trim();
        const element = found.find((candidate) => name(candidate) === text) ?? found[0];
        if (!element || element.disabled) return null;
        const centre = () => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
        };
        const isOnTop = ({ x, y }) => element.contains(document.elementFromPoint(x, y));
        if (!isOnTop(centre())) element.scrollIntoView({ block: "center" });
        const before = centre();
        await document.fonts.ready;
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const after = centre();
        return before.x === after.x && before.y === after.y && isOnTop(after) ? after : null;
      },
      selector,
      text,
    );
  }

  async point({ x, y }, count = 1) {
    if (!this.touch) return this.page.mouse.click(x, y, { count });
    for (let i = 0; i < count; i++) await this.page.touchscreen.tap(x, y);
  }

  async click(selector, text = "", count = 1) {
    await this.point(await this.locate(selector, text), count);
  }

  /** Presses the button or the option of that name. */
  press(name, count = 1) {
    return this.click("button, label", name, count);
  }

  async choose(item) {
    await this.press("More");
    await this.click(".menu .items button", item);
  }

  async fill(selector, text) {
    await this.locate(selector);
    await this.run((selector) => {
      document.querySelector(selector).focus();
      document.querySelector(selector).select();
    }, selector);
    await this.page.keyboard.type(text);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Moves a piece, as in "e2e4", whoever's turn it is: with a mouse by dragging, and by touch with two taps. */
  async gesture(move) {
    const square = (name) => this.locate(`.square[data-square=${name}]`);
    const from = await square(move.slice(0, 2));
    const to = await square(move.slice(2));
    const { mouse } = this.page;
    // The board ignores the pointer until it has drawn the last move.
    const holds = () =>
      this.run((from) => document.querySelector(".chessboard").dataset.held === from, move.slice(0, 2));
    for (let tries = 0; ; tries++) {
      if (this.touch) {
        await this.point(from);
      } else {
        await mouse.move(from.x, from.y);
        await mouse.down();
      }
      if (await holds()) break;
      if (!this.touch) await mouse.up();
      if (tries === 100) throw new Error(`the piece of ${move} cannot be taken up`);
    }
    if (this.touch) return this.point(to);
    await mouse.move(to.x, to.y);
    await mouse.up();
  }

  /** Plays each move once it is the user's turn. */
  async play(...moves) {
    for (const move of moves) {
      await this.see(".chessboard.ready");
      const fen = await this.run(() => document.querySelector(".chessboard").dataset.fen);
      await this.gesture(move);
      await this.until(
        (fen) => document.querySelector(`.promotion, .chessboard:not([data-fen="${fen}"])`) !== null,
        fen,
      );
    }
  }

  paste(text) {
    return this.run((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }, text);
  }

  async openFile(path) {
    await this.press("Games");
    await this.press("Open");
    await (await this.page.waitForSelector("input[type=file]")).uploadFile(path);
  }

  /** Returns the text of the file that an action downloads. */
  async downloaded(action) {
    await this.run(() => probe.downloads.splice(0).length);
    await action();
    return this.until(() => probe.downloads[0]?.text());
  }

  /** Lets time pass on the page's clocks. */
  skip(seconds) {
    return this.run((seconds) => {
      probe.skew += 1000 * seconds;
    }, seconds);
  }

  /** Holds back the calls of that name, until the function returned is called. */
  async hold(call) {
    await this.run((call) => {
      const { fetch } = window;
      const gate = new Promise((open) => {
        probe.release = open;
      });
      window.fetch = (path, options) =>
        path === `api/${call}` ? gate.then(() => fetch(path, options)) : fetch(path, options);
    }, call);
    return () => this.run(() => probe.release());
  }

  /** Returns what axe-core finds serious. */
  async violations() {
    if (!(await this.run(() => "axe" in window))) {
      await this.run(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    }
    return this.run(async () => {
      const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      return serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    });
  }
}
