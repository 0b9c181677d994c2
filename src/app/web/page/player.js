// Connects the page's devices and its frames to one game at a time.

import { plainPath } from "./files.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { causeOf, downloadLink, element, reloadButton, showEnd } from "./panel.js";
import { capturePointer, followPointers } from "./pointer.js";
import { downloadSaves, readSaves, restoreSaves } from "./saves.js";
import { windowSize } from "./screen.js";
import { Speaker } from "./speaker.js";
import { setFullScreen, setUpToolbar, showToolbar } from "./toolbar.js";
import { TouchControls } from "./touch_controls.js";

const matchFlags = ["host", "join", "watch"];

const maxRecordingBytes = 64 << 20;
const backgroundMilliseconds = 20;
const packetMilliseconds = 10;

export class Player {
  #build;
  #files;
  /** @type {Game | undefined} */
  #game;
  /** @type {Game | undefined} The run that waits while a recording plays. */
  #waiting;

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
    setUpToolbar(this.#send, this);
    document.addEventListener("visibilitychange", () => {
      this.#send("hidden", document.hidden);
      if (!document.hidden && document.hasFocus()) this.#send("focusGained");
      if (document.hidden) this.#frame(performance.now()); // Silences it.
    });
    document.addEventListener("fullscreenchange", () => this.#send("fullScreen", !!document.fullscreenElement));
    // A page that the browser keeps for its back button is only hidden.
    addEventListener("pagehide", (event) => {
      if (event.persisted) return;
      this.#game = this.#waiting ?? this.#game;
      this.#send("close");
    });
    // A browser gives full screen and the pointer only in answer to the player, so a game gets them at the first chance.
    element("stage").addEventListener("click", () => this.#game?.wishes.captured && capturePointer(true));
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
    // A hidden tab's timers are slowed but its messages are not, so they keep a match going.
    let next = 0;
    addEventListener("packet", () => {
      const time = performance.now();
      if (!document.hidden || time < next) return;
      next = time + packetMilliseconds;
      this.#frame(time);
    });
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

    if (!this.#game?.replays && this.#game?.failure === undefined) {
      this.#send("focusLost"); // No key stays held.
      this.#send("hidden", true);
      this.#waiting = this.#game;
    }
    this.#show(game, game.playing);
  }

  /**
   * @param {Game} game
   * @param {NonNullable<Game["playing"]>} playing
   */
  #show(game, playing) {
    this.#game = game;
    document.title = playing.title;
    element("panel").querySelector("h1")?.replaceChildren(playing.title);
    element("choices").replaceChildren(); // One of them may have the focus.
    element("panel").hidden = true;
    element("replaying").hidden = !game.replays;
    showToolbar(playing);
    this.#send("hidden", document.hidden);
    if (document.body.classList.contains("touched")) this.#send("touched");
    if (document.fullscreenElement) this.#send("fullScreen", true);
  }

  /** Leaves a recording or a match, for the run that it interrupted or else a new one. */
  stop() {
    const game = this.#waiting;
    this.#waiting = undefined;
    if (game?.playing) {
      this.#show(game, game.playing);
      return this.#send("focusGained");
    }
    const address = new URL(location.href);
    for (const name of ["replay", ...matchFlags]) address.searchParams.delete(name);
    location.replace(address.href.split("#")[0]);
  }

  #saveFolder() {
    const folder = (this.#waiting ?? this.#game)?.playing?.saves;
    if (!folder) throw new Error("Saves belong to a game that is being played.");
    return folder;
  }

  downloadSaves() {
    downloadSaves(this.#saveFolder());
  }

  /**
   * Restores saves, or plays a recording.
   * @param {File} file
   */
  async open(file) {
    if (/\.json$/i.test(file.name) || (await file.slice(0, 64).text()).trimStart().startsWith("{")) {
      restoreSaves(await readSaves(this.#saveFolder(), file));
      this.#game = this.#waiting = undefined; // It would save over them as it closes.
      return location.reload();
    }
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
    const before = game.wishes;
    this.#send("frame", time / 1000);
    this.#touchControls.show(game.touchButtons);

    const { fullScreen = false, sound, captured = false, typingAt } = game.wishes;
    const mayAsk = navigator.userActivation?.isActive !== false;
    if (fullScreen !== !!before.fullScreen && (mayAsk || !fullScreen)) setFullScreen(fullScreen);
    if (captured !== !!before.captured && (mayAsk || !captured)) capturePointer(captured);
    this.#keyboard.captureText(typingAt);
    if (sound) this.#speaker.pump(this.#send);
    if (game.failure) console.error(game.failure);
    if (game.failure !== undefined) this.#showEnd(game, game.failure || game.closingWords);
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
    capturePointer(false);
    element("replaying").hidden = true;
    const again = reloadButton("Run again");
    // A match's room may be gone, so its link would lead only back here.
    const wasMatch = matchFlags.some((name) => new URLSearchParams(location.search).has(name));
    if (game?.replays || wasMatch)
      Object.assign(again, { textContent: "Back to the game", onclick: () => this.stop() });
    const links = game?.program.files.outputs().map(({ name, blob }) => downloadLink(name, blob)) ?? [];
    showEnd(message, game?.program.output.join("\n"), [again, ...links]);
  }
}
