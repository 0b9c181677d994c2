// A game's files: those that were downloaded, those that it writes, and under /storage/ those in localStorage.

import { noticeOnce } from "./panel.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ mkdirTree(path: string): void, writeFile(path: string, bytes: Bytes, options: object): void }} FileSystem */

const storage = "/storage/";

/**
 * Without `.`, doubled slashes, or any `..` that can be resolved.
 * @param {string} path
 */
export function plainPath(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

/** @param {string} path */
const storageKey = (path) => (path.startsWith(storage) ? path.slice(storage.length) : undefined);

/**
 * Runs `action`, and returns why the browser refused, or "". Where storage is blocked, even naming it throws.
 * @param {(store: Storage) => void} action
 */
function withStorage(action) {
  try {
    action(localStorage);
    return "";
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    return `the browser's storage is ${full ? "full" : "blocked"}`;
  }
}

/** @param {Bytes[]} chunks */
function joined(chunks) {
  if (chunks.length === 1) return chunks[0];
  const all = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((offset, chunk) => (all.set(chunk, offset), offset + chunk.length), 0);
  return all;
}

/** Functions that change a file return the cause of a failure, or "". */
export class Files {
  #given;
  /** @type {Map<string, Bytes[]>} */
  #written = new Map();
  #changesByOthers = 0;

  /** @param {Map<string, Bytes>} given By plain path. */
  constructor(given) {
    this.#given = given;
    // Only other tabs cause this event.
    globalThis.addEventListener?.("storage", () => ++this.#changesByOthers);
  }

  /** @returns {import("./bridge.js").Functions} */
  functions() {
    return {
      plainPath,
      isFile: (path) => this.#find(plainPath(path)) !== undefined,
      changesTo: (path) => (storageKey(plainPath(path)) === undefined ? 0 : this.#changesByOthers),
      readFile: (path, maxBytes) => this.#read(plainPath(path), maxBytes),
      writeFile: (path, bytes) => this.#write(plainPath(path), bytes.slice()),
      appendFile: (path, bytes) => this.#append(plainPath(path), bytes.slice()),
      removeFile: (path) => this.#remove(plainPath(path)),
      renameFile: (from, to) => this.#rename(plainPath(from), plainPath(to)),
      givenFiles: () => [...this.#given.keys()],
      listFolder: (path) => this.#listStorage(`${plainPath(path)}/`),
    };
  }

  /** What the game has written for the player to take away. */
  outputs() {
    const kept = [...this.#written].filter(([path]) => !path.startsWith("/"));
    return kept.map(([name, chunks]) => ({ name, blob: new Blob(chunks) }));
  }

  /**
   * Lets a game's own `fopen` find the same assets.
   * @param {FileSystem} fileSystem Emscripten's.
   */
  shareWith(fileSystem) {
    for (const [path, bytes] of this.#given) {
      fileSystem.mkdirTree(`/${path.slice(0, path.lastIndexOf("/") + 1)}`);
      fileSystem.writeFile(`/${path}`, bytes, { canOwn: true });
    }
  }

  /** @param {string} path */
  #find(path) {
    const key = storageKey(path);
    const chunks = this.#written.get(path);
    let bytes = chunks ? joined(chunks) : this.#given.get(path);
    if (key === undefined) return bytes;
    withStorage((store) => {
      const text = store.getItem(key);
      if (text !== null) bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    });
    return bytes;
  }

  /**
   * @param {string} path
   * @param {number} maxBytes
   */
  #read(path, maxBytes) {
    const bytes = this.#find(path);
    if (bytes) return bytes.length > maxBytes ? `it is over the size limit of ${maxBytes} bytes` : ["", bytes];
    noticeOnce(`${path} is missing.`);
    return "it is not among the game's files";
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  #write(path, bytes) {
    const key = storageKey(path);
    if (key === undefined) {
      this.#written.set(path, [bytes]);
      return "";
    }
    const cause = withStorage((store) =>
      store.setItem(key, Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
    );
    if (cause) noticeOnce(`The game cannot be saved: ${cause}.`);
    return cause;
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  #append(path, bytes) {
    if (!this.#written.get(path)?.push(bytes)) this.#written.set(path, [bytes]);
  }

  /** @param {string} path */
  #remove(path) {
    const key = storageKey(path);
    this.#written.delete(path);
    return key === undefined ? "" : withStorage((store) => store.removeItem(key));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #rename(from, to) {
    const bytes = this.#find(from);
    return bytes ? this.#write(to, bytes) || this.#remove(from) : "there is no such file";
  }

  /** @param {string} folder */
  #listStorage(folder) {
    /** @type {string[]} */
    let paths = [];
    withStorage((store) => (paths = Object.keys(store).map((key) => storage + key)));
    const names = paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
    return names.filter((name) => !name.includes("/")).sort();
  }
}
