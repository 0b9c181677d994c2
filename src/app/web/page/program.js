// One instance of a game's WebAssembly, with the services that all of gesso relies on: files, fonts and decoders.

import { Bridge } from "./bridge.js";
import { Files } from "./files.js";
import { nameFont, openFont } from "./font_file.js";
import { fontFunctions } from "./fonts.js";
import { findBoundaries } from "./line_breaks.js";
import { decodedImage } from "./images.js";

/** @typedef {{ callMain(flags: string[]): number, _gessoReceive(): void, _gessoFontsChanged(): void }} Exports */
/** @typedef {{ name: string, code: WebAssembly.Module, packed?: boolean, factory: (settings: object) => Promise<Exports> }} Build */

const maxKeptLines = 200;

export class Program {
  /** @type {string[]} The latest lines of standard output. */
  output = [];
  /** The latest line of standard error. */
  complaint = "";
  files;
  #bridge;
  #packed = false;
  /** @type {Exports | undefined} */
  #exports;

  /**
   * @param {Map<string, import("./files.js").Bytes>} files
   * @param {import("./bridge.js").Functions} functions More for C++ to call.
   */
  constructor(files, functions) {
    this.files = new Files(files);
    this.#bridge = new Bridge({
      ...functions,
      ...this.files.functions(),
      ...fontFunctions,
      openFont,
      nameFont: (number, family) => nameFont(number, family, () => this.#exports?._gessoFontsChanged()),
      findBoundaries,
      decodedImage,
      isPacked: () => this.#packed,
      entropy: () => crypto.getRandomValues(new Uint32Array(1))[0],
    });
  }

  /**
   * Returns the exit status. A game that plays returns 0 at once, and then lives on messages.
   * @param {Build} build
   * @param {string[]} flags
   * @param {object} [settings] More for Emscripten's runtime.
   */
  async runMain({ name, code, packed = false, factory }, flags, settings = {}) {
    this.#packed = packed;
    this.#exports = await new Promise((resolve, reject) => {
      factory({
        ...settings,
        bridge: this.#bridge,
        thisProgram: name,
        shareFiles: (/** @type {import("./files.js").FileSystem} */ fileSystem) => this.files.shareWith(fileSystem),
        print: (/** @type {string} */ line) => this.#print(line),
        printErr: (/** @type {string} */ line) => this.#complain(line),
        /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
        instantiateWasm: (imports, done) => {
          WebAssembly.instantiate(code, imports).then((instance) => done(instance, code), reject);
        },
      }).then(resolve, reject);
    });
    return this.#exports?.callMain([...flags]);
  }

  /** @type {import("./bridge.js").Send} */
  send(...message) {
    this.#bridge.offer(message);
    this.#exports?._gessoReceive();
  }

  /** @param {string} line */
  #print(line) {
    console.log(line);
    if (this.output.push(line) > maxKeptLines) this.output.shift();
  }

  /** @param {string} line */
  #complain(line) {
    if (line.startsWith("gesso: warning:")) return console.warn(line);
    console.error(line);
    // On a page, a flag is a parameter of the address.
    if (!line.startsWith("Aborted(")) this.complaint = line.replace(/(?<= )--(?=[a-z])/g, "?");
  }
}
