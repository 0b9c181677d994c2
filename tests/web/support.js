// What the browser tests and the benchmark share.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "../../tools/web/server.js";
import { addJitter } from "./jitter.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const shared = process.env.GESSO_SHARED ?? path.join(root, "../shared");
export const builds = {
  native: process.env.GESSO_NATIVE ?? path.join(root, "build"),
  web: path.join(root, "build/web"),
};
export const python = "/usr/bin/python3";

export const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** How long to wait for anything: generous, since a busy machine must not fail a test. */
const patience = 1000 * Number(process.env.GESSO_PATIENCE ?? 120);

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), "gesso-web-"));
process.on("exit", () => process.env.GESSO_KEEP || fs.rmSync(scratchRoot, { recursive: true, force: true }));

/**
 * A new folder that lasts as long as the process.
 * @param {string} name
 */
export const scratch = (name) => fs.mkdtempSync(path.join(scratchRoot, `${name}-`));

/**
 * Runs a program of the native build headless, and returns its lines. If GESSO_WINE names Wine, the build is that for
 * Windows.
 * @param {string} program
 * @param {string[]} flags
 */
export function nativeLines(program, ...flags) {
  const wine = process.env.GESSO_WINE;
  const [command, ...rest] = wine
    ? [wine, path.join(builds.native, "windows", `${program}.exe`)]
    : [path.join(builds.native, program)];
  const output = execFileSync(command, [...rest, "--headless", ...flags], { encoding: "utf8" });
  return output.trim().split(/\r?\n/);
}

/**
 * The same, for the last line alone.
 * @param {string} program
 * @param {string[]} flags
 */
export const runNative = (program, ...flags) => nativeLines(program, ...flags).at(-1) ?? "";

/**
 * @param {string} expected
 * @param {string} actual
 * @param {string[]} options
 */
export function assertSamePicture(expected, actual, ...options) {
  const tool = path.join(shared, "canvas/tools/same_picture.py");
  const { status, stderr } = spawnSync(python, ["-B", tool, expected, actual, ...options], { encoding: "utf8" });
  assert.equal(status, 0, `${expected}: ${stderr}`);
}

/**
 * Serves a built game with other assets.
 * @param {string} game Its folder.
 * @param {Record<string, string | Uint8Array>} [files]
 */
export async function makeSite(game, files = {}, name = path.basename(game)) {
  const folder = scratch("site");
  const assets = path.join(scratch("source"), "assets");
  fs.mkdirSync(assets);
  for (const [file, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(assets, file)), { recursive: true });
    fs.writeFileSync(path.join(assets, file), contents);
  }
  for (const file of ["game.js", "game.wasm"]) fs.copyFileSync(path.join(game, file), path.join(folder, file));
  execFileSync(process.execPath, [path.join(root, "src/app/web/tools/pack.js"), name, folder, assets]);
  return { ...(await serve(folder)), folder, assets };
}

/**
 * @template T
 * @param {() => T | Promise<T>} condition
 * @param {() => string} [describe]
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(condition, describe = () => String(condition)) {
  for (const deadline = Date.now() + patience; Date.now() < deadline;) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  assert.fail(`timed out: ${describe()}`);
}

/** A page, and what it has printed. */
export class Tab {
  /** @type {string[]} */
  lines = [];
  /** @type {string[]} Errors and warnings. */
  complaints = [];
  #read = 0;

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => this.complaints.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const ours = message.type() === "error" || message.text().startsWith("gesso: warning");
      (ours ? this.complaints : this.lines).push(message.text());
    });
  }

  /**
   * Waits for a line that comes after the last one waited for.
   * @param {string | RegExp} wanted
   */
  async line(wanted) {
    const matches = (/** @type {string} */ line) => (typeof wanted === "string" ? line === wanted : wanted.test(line));
    this.#read = await eventually(
      () => this.lines.findIndex((line, index) => index >= this.#read && matches(line)) + 1,
      () => `no line ${wanted} in\n${[...this.lines.slice(-20), ...this.complaints].join("\n")}`,
    );
    return this.lines[this.#read - 1];
  }

  /** Waits until the game is on the screen. */
  async playing() {
    await this.page.locator("#stage canvas[style], #progress[hidden]").first().waitFor({ state: "attached" });
    assert.equal(await this.page.locator("#panel").isVisible(), false, await this.page.locator("#panel").innerText());
    return this;
  }

  /** @param {number} count */
  frames(count) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Waits for the run's end, and returns what the page says of it. */
  async ending() {
    await this.page.locator("#panel:not([hidden]) #progress[hidden]").waitFor({ state: "attached" });
    return (await this.page.locator("#message").textContent()) ?? "";
  }

  /**
   * Clicks something, and returns the path of what that downloads.
   * @param {string} selector
   */
  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    const file = path.join(scratch("download"), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /**
   * Copies a file that the run wrote, and returns the copy's path. Chromium would refuse many downloads in a row.
   * @param {string} name
   */
  async output(name) {
    assert.equal(await this.ending(), "");
    const dataUrl = await this.page.locator(`a[download="${name}"]`).evaluate(async (link) => {
      const reader = new FileReader();
      reader.readAsDataURL(await (await fetch(link.getAttribute("href") ?? "")).blob());
      await new Promise((resolve) => (reader.onload = resolve));
      return String(reader.result);
    });
    const file = path.join(scratch("output"), name);
    fs.writeFileSync(file, dataUrl.slice(dataUrl.indexOf(",") + 1), "base64");
    return file;
  }

  /**
   * @param {string} name
   * @param {Buffer} bytes
   */
  async drop(name, bytes) {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, bytes.toString("base64")],
    );
  }

  /**
   * Fails unless the page's errors and warnings were just these.
   * @param {RegExp[]} expected
   */
  async close(...expected) {
    await this.page.context().close();
    assert.equal(this.complaints.length, expected.length, this.complaints.join("\n"));
    expected.forEach((pattern, index) => assert.match(this.complaints[index], pattern));
  }
}

/**
 * The headless shell is Chromium without its windows, which would take two thirds of the tests' time.
 * @param {string[]} [args] Without any, there is no GPU, not even an imitated one.
 */
export async function openBrowser(args = ["--disable-gpu", "--disable-software-rasterizer"]) {
  const executablePath = process.env.CHROMIUM ?? "/usr/lib/chromium/chromium-headless-shell";
  const browser = await chromium.launch({ executablePath, args });
  return {
    version: () => browser.version(),
    close: () => browser.close(),
    /**
     * Opens a page with storage of its own, in place of any other.
     * @param {string} url
     * @param {import("playwright-core").BrowserContextOptions & { prepare?: (page: import("playwright-core").Page) => Promise<unknown> }} [options]
     */
    async open(url, { prepare, ...options } = {}) {
      for (const left of browser.contexts()) await left.close(); // By a test that failed.
      const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
      const tab = new Tab(await context.newPage());
      if (process.env.GESSO_JITTER) await addJitter(tab.page);
      await prepare?.(tab.page);
      await tab.page.goto(url, { waitUntil: "commit" });
      return tab;
    },
  };
}

/** The arguments of a browser that has WebGL, in software. */
export const imitatedGpu = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** The examples that need it. */
export const shadedExamples = ["crt", "shaders"];

/**
 * For `page.addInitScript`: prints "audio context" when one is made, and "heard N Hz" for the loudest pitch of what
 * reaches the speakers, or "silence", whenever that changes.
 */
export function listenToSpeakers() {
  const { connect } = AudioNode.prototype;
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      console.log("audio context");
      // It remembers a third of a second, so that a slow frame does not hide a short sound.
      const analyser = new AnalyserNode(this, { fftSize: 16384, smoothingTimeConstant: 0 });
      const { destination } = this;
      Object.assign(AudioNode.prototype, {
        /** @param {AudioNode} to */
        connect(to) {
          if (to === destination) Reflect.apply(connect, this, [analyser]);
          return Reflect.apply(connect, this, [to]);
        },
      });
      const levels = new Float32Array(analyser.frequencyBinCount);
      let said = "";
      setInterval(() => {
        analyser.getFloatFrequencyData(levels);
        const loudest = levels.reduce((a, b) => Math.max(a, b));
        const pitch = (levels.indexOf(loudest) * this.sampleRate) / analyser.fftSize;
        const now = loudest > -60 ? `heard ${25 * Math.round(pitch / 25)} Hz` : "silence";
        if (now !== said) console.log((said = now));
      }, 50);
    }
  };
}
