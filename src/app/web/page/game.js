// One run of a game, and what it has asked of the page. C++ is not entered again while it is calling out, so its
// wishes are only noted here, for player.js to carry out.

import { Gamepads } from "./gamepads.js";
import { downloadLink } from "./panel.js";
import { Program } from "./program.js";
import { Screen } from "./screen.js";

export class Game {
  screen = new Screen(() => this.playing && this.program.send("webGlRestored"));
  gamepads = new Gamepads();
  program;

  /** @type {{ title: string, recording: string, pauses: boolean, playsHidden: boolean } | undefined} Unless headless. */
  playing;
  /** @type {[side: string, action: string][]} */
  touchButtons = [];
  wishes = { fullScreen: false, text: false, sound: false };
  /** @type {string | undefined} Once it has ended: why it failed, or "". */
  failure;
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
      addTouchButton: (side, action) => void this.touchButtons.push([side, action]),
      play: (title, recording, pauses, playsHidden) => {
        this.playing = { title, recording, pauses: !!pauses, playsHidden: !!playsHidden };
      },
      follow: (fullScreen, text, sound) => {
        this.wishes = { fullScreen: !!fullScreen, text: !!text, sound: !!sound };
      },
      end: (failure) => void (this.failure = failure),
      playSamples: (bytes) => speaker.play(bytes),
      download: (name, bytes) => downloadLink(name, new Blob([bytes])).click(),
    });
  }
}
