// Loading in C++ never waits, so all of a game's files are fetched before it starts.

import { causeOf, showProgress } from "./panel.js";

/** @typedef {{ path: string, url: string | URL, size?: number }} Wanted */

/** Browsers fail requests when thousands are open. */
const connections = 12;
const maxUnlistedBytes = 64 << 20;

/**
 * @param {Wanted} file
 * @param {(bytes: number) => void} count
 */
async function fetchBytes({ url, size }, count) {
  const response = await fetch(url, { mode: "same-origin" });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const chunks = [];
  let received = 0;
  for (const reader = response.body.getReader(); ;) {
    const { value } = await reader.read();
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    received += value.length;
    if (size !== undefined) {
      count(value.length);
    } else if (received > maxUnlistedBytes) {
      await reader.cancel();
      throw new Error("it is over the size limit of 64 MiB");
    }
  }
}

/**
 * Moves the progress bar. A file that fails does not stop the others.
 * @param {Wanted[]} files
 * @returns {Promise<(Uint8Array<ArrayBuffer> | Error)[]>} In the order of `files`.
 */
export async function downloadAll(files) {
  const total = files.reduce((sum, file) => sum + (file.size ?? 0), 0);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => showProgress((arrived += bytes) / total);
  const results = new Array(files.length);
  const queue = files.entries();
  const work = async () => {
    for (const [index, file] of queue) {
      results[index] = await fetchBytes(file, count).catch(
        (error) => new Error(`${file.path}: cannot download: ${causeOf(error)}`),
      );
    }
  };
  await Promise.all(Array.from({ length: connections }, work));
  return results;
}
