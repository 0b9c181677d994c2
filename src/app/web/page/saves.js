// A game's saves as one file, for a player whose browser may forget them.

import { downloadLink } from "./panel.js";

const format = "gesso saves 1";
const maxBytes = 32 << 20;

/**
 * What the keys of a game's saves start with.
 * @param {string} folder
 */
const prefixOf = (folder) => `${folder.replace("/storage/", "")}/`;

/** @param {string} folder */
export function downloadSaves(folder) {
  const prefix = prefixOf(folder);
  const own = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix) && key.endsWith(".save"));
  if (own.length === 0) throw new Error("The game has saved nothing yet.");
  const text = JSON.stringify({ format, saves: Object.fromEntries(own) });
  downloadLink(`${prefix.split("/").at(-2)}-saves.json`, new Blob([text])).click();
}

/**
 * Throws unless the file holds saves of this game.
 * @param {string} folder
 * @param {File} file
 * @returns {Promise<[key: string, text: string][]>}
 */
export async function readSaves(folder, file) {
  if (file.size > maxBytes) throw new Error(`${file.name}: is over the size limit of 32 MiB`);
  const read = await new Response(file).json().catch(() => undefined);
  const saves = Object.entries(read?.format === format ? Object(read.saves) : {});
  if (saves.length === 0 || saves.some(([key, text]) => typeof text !== "string" || !key.endsWith(".save"))) {
    throw new Error(`${file.name}: is not a file of saves, or is damaged`);
  }
  if (saves.some(([key]) => !key.startsWith(prefixOf(folder)))) throw new Error(`${file.name}: is for another game`);
  return saves;
}

/**
 * The first key for a backup that is free, or that has this text already.
 * @param {string} key
 * @param {string} text
 */
function backupKey(key, text) {
  for (let number = 1; ; ++number) {
    const name = `${key}.before-restore-${number}`;
    if ([null, text].includes(localStorage.getItem(name))) return name;
  }
}

/**
 * All or nothing. A save that is replaced is kept under another name.
 * @param {[key: string, text: string][]} saves
 */
export function restoreSaves(saves) {
  const writes = saves.flatMap(([key, text]) => {
    const old = localStorage.getItem(key) ?? text;
    return [...(old === text ? [] : [[backupKey(key, old), old]]), [key, text]];
  });
  const before = writes.map(([key]) => ({ key, text: localStorage.getItem(key) }));
  try {
    for (const [key, text] of writes) localStorage.setItem(key, text);
  } catch {
    for (const { key } of before) localStorage.removeItem(key);
    for (const { key, text } of before) if (text !== null) localStorage.setItem(key, text);
    throw new Error("The saves cannot be restored: the browser's storage is full.");
  }
}
