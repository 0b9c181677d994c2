// One run of a game, and what it has asked of the page. C++ is not entered again while it is calling out, so its
// wishes are only noted here, for player.js to carry out.

import { Gamepads } from "./gamepads.js";
import { pictureOf, setCursor, setIcon } from "./look.js";
import { downloadLink } from "./panel.js";
import { Program } from "./program.js";
import { Screen } from "./screen.js";
import { socketFunctions } from "./sockets.js";

export class Game {
  screen = new Screen(() => this.playing && this.program.send("webGlRestored"));
  gamepads = new Gamepads();
  program;

  /** @type {{ title: string, recording: string, pauses: boolean, playsHidden: boolean, saves: string } | undefined} Unless headless. */
  playing;
  /** @type {string[]} The side, action and label of each in turn. */
  touchButtons = [];
  /** @type {{ fullScreen?: boolean, sound?: boolean, captured?: boolean, typingAt?: number[] }} */
  wishes = {};
  /** @type {import("./look.js").Picture | undefined} */
  #cursor;
  /** @type {string | undefined} Once it has ended: why it failed, or "". */
  failure;
  /** What to say then, if it did not fail. */
  closingWords = "";
  /** The size of the window that it was last told. */
  size = "";

  /**
   * @param {Map<string, import("./files.js").Bytes>} files
   * @param {import("./speaker.js").Speaker} speaker
   * @param {boolean} replays
   */
  constructor(files, speaker, replays) {
    this.replays = replays;
    this.program = new Program(files, {
      ...this.screen.functions(),
      ...socketFunctions,
      setTouchButtons: (...buttons) => void (this.touchButtons = this.replays ? [] : buttons),
      play: (title, recording, pauses, playsHidden, saves) => {
        this.playing = { title, recording, pauses: !!pauses, playsHidden: !!playsHidden, saves };
      },
      follow: (fullScreen, sound, title, shape, scale, captured, typing, ...at) => {
        this.wishes = {
          fullScreen: !!fullScreen,
          sound: !!sound,
          captured: !!captured,
          typingAt: typing ? at : undefined,
        };
        if (document.title !== title) document.title = title;
        setCursor(shape, this.#cursor, scale);
      },
      setIcon: (bytes, width) => setIcon(pictureOf(bytes, width, 0, 0)),
      setCursor: (bytes, width, x, y) => void (this.#cursor = pictureOf(bytes, width, x, y)),
      // A browser refuses unless the player has just done something.
      copy: (text) => void navigator.clipboard?.writeText(text).catch(() => {}),
      rumble: (pad, strength, seconds) => this.gamepads.rumble(pad, strength, seconds),
      end: (failure, closingWords) => {
        this.failure = failure;
        this.closingWords = closingWords;
      },
      invitation: (code) => `${location.href.split(/[?#]/)[0]}?join=${code}`,
      playSamples: (bytes) => speaker.play(bytes),
      download: (name, bytes) => downloadLink(name, new Blob([bytes])).click(),
    });
  }
}
