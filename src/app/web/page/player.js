// Connects the page's devices and its frames to one game at a time.

import { plainPath } from "./files.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { causeOf, downloadLink, element, notice, showEnd } from "./panel.js";
import { followPointers } from "./pointer.js";
import { windowSize } from "./screen.js";
import { Speaker } from "./speaker.js";
import { setFullScreen, setUpToolbar, showToolbar } from "./toolbar.js";
import { TouchControls } from "./touch_controls.js";

const maxRecordingBytes = 64 << 20;
const backgroundMilliseconds = 20;

export class Player {
  #build;
  #files;
  /** @type {Game | undefined} */
  #game;

  /** @type {import("./bridge.js").Send} */
  #send = (...message) => {
    const game = this.#game;
    try {
      game?.program.send(...message);
    } catch (error) {
      this.#game = undefined;
      console.error(error);
      this.#showEnd(game, `The game has stopped: ${game?.program.complaint || causeOf(error)}`);
    }
  };

  #speaker = new Speaker();
  #keyboard = new Keyboard(this.#send);
  #touchControls = new TouchControls(this.#send);

  /**
   * @param {import("./program.js").Build} build
   * @param {Map<string, import("./files.js").Bytes>} files
   */
  constructor(build, files) {
    this.#build = build;
    this.#files = files;
    followPointers(element("stage"), this.#send);
    setUpToolbar(this.#send, (file) => this.#watch(file).catch((error) => notice(causeOf(error))));
    document.addEventListener("visibilitychange", () => {
      this.#send("hidden", document.hidden);
      if (document.hidden) this.#frame(performance.now()); // Silences it.
    });
    document.addEventListener("fullscreenchange", () => this.#send("fullScreen", !!document.fullscreenElement));
    // A game that starts in full screen gets it at the first chance.
    for (const type of ["keyup", "pointerup"]) {
      addEventListener(type, () => this.#game?.wishes.fullScreen && setFullScreen(true));
    }

    const loop = (/** @type {number} */ time) => {
      requestAnimationFrame(loop);
      this.#frame(time);
    };
    requestAnimationFrame(loop);
    setInterval(() => {
      if (document.hidden && this.#game?.playing?.playsHidden) this.#frame(performance.now());
      else if (this.#game?.wishes.sound) this.#speaker.pump(this.#send);
    }, backgroundMilliseconds);
  }

  /**
   * Starts a run. If that fails it throws, and any run before it goes on.
   * @param {string[]} flags
   * @param {boolean} replays
   */
  async start(flags, replays, files = this.#files) {
    const game = new Game(files, this.#speaker, replays);
    const status = await game.program.runMain(this.#build, flags, { webGl: () => game.screen.webGl }).catch((error) => {
      throw new Error(game.program.complaint || causeOf(error));
    });
    if (status !== 0) throw new Error(game.program.complaint || `The game ended with status ${status}.`);
    if (!game.playing) return this.#showEnd(game, "");

    this.#game = game;
    document.title = game.playing.title;
    element("panel").querySelector("h1")?.replaceChildren(game.playing.title);
    element("panel").hidden = true;
    this.#touchControls.show(replays ? [] : game.touchButtons);
    showToolbar(game.playing);
    this.#send("hidden", document.hidden);
    if (document.fullscreenElement) this.#send("fullScreen", true);
  }

  /** @param {File} file */
  async #watch(file) {
    if (file.size > maxRecordingBytes) throw new Error(`${file.name}: is over the size limit of 64 MiB`);
    const files = new Map(this.#files).set(plainPath(file.name), new Uint8Array(await file.arrayBuffer()));
    const renderer = new URLSearchParams(location.search).get("renderer") ?? "auto";
    await this.start([`--replay=${file.name}`, `--renderer=${renderer}`], true, files);
  }

  /** @param {number} time In milliseconds. */
  #frame(time) {
    const game = this.#game;
    if (!game || game.failure !== undefined) return;
    this.#followSize(game);
    game.gamepads.poll(this.#send);
    const wasFullScreen = game.wishes.fullScreen;
    this.#send("frame", time / 1000);

    const { fullScreen, text, sound } = game.wishes;
    if (fullScreen !== wasFullScreen && navigator.userActivation?.isActive !== false) setFullScreen(fullScreen);
    this.#keyboard.captureText(text && !game.replays);
    if (sound) this.#speaker.pump(this.#send);
    if (game.failure) console.error(game.failure);
    if (game.failure !== undefined) {
      this.#showEnd(game, game.failure || (game.replays ? "The recording has ended, with every hash equal." : ""));
    }
  }

  /** @param {Game} game */
  #followSize(game) {
    const { points, pixels } = windowSize();
    if (game.size === `${points},${pixels}`) return;
    game.size = `${points},${pixels}`;
    this.#send("resize", ...points, ...pixels);
  }

  /**
   * @param {Game | undefined} game
   * @param {string} message
   */
  #showEnd(game, message) {
    const again = Object.assign(document.createElement("button"), {
      textContent: game?.replays ? "Start over" : "Run again",
    });
    again.onclick = () => location.reload();
    const links = game?.program.files.outputs().map(({ name, blob }) => downloadLink(name, blob)) ?? [];
    showEnd(message, game?.program.output.join("\n"), [again, ...links]);
  }
}
