// The parameters in the page's address are the game's flags: ?seed=3&hash is --seed=3 --hash.

/**
 * @typedef {object} Launch
 * @property {string[]} flags
 * @property {[path: string, url: URL][]} files What the flags name, to be downloaded first.
 * @property {boolean} replays
 */

/**
 * @param {URL} address
 * @param {string} name The game's.
 * @returns {Launch}
 */
export function launchFor(address, name) {
  const parameters = new URLSearchParams(address.search);
  const on = (/** @type {string} */ flag) => !["0", "false", null].includes(parameters.get(flag));
  const replays = parameters.has("replay");
  const ends = replays || parameters.has("steps") || on("check");
  if (on("headless") && !ends)
    throw new Error("?headless needs steps, replay or check, or the page would never answer.");

  // Whoever asks for a hash wants the one that a headless native run prints, and not to wait for it.
  const online = ["host", "join", "watch"].some((flag) => parameters.has(flag));
  if (on("check") || (on("hash") && ends && !online && !parameters.has("headless"))) parameters.set("headless", "");
  if (!on("headless") && !replays && !parameters.has("record"))
    parameters.set("record", `${name.replaceAll("/", "-")}.replay`);

  /** @type {Launch["files"]} */
  const files = [];
  for (const [flag, value] of parameters) {
    if (["record", "screenshot", "dump"].includes(flag) && value.includes("/")) {
      throw new Error(`?${flag} takes a name for the download, without a folder.`);
    }
    if ((flag !== "replay" && flag !== "input") || value === "") continue;
    const url = new URL(value, address);
    if (url.origin !== address.origin) throw new Error(`?${flag} must name a file on the same site as the game.`);
    files.push([value, url]);
  }
  return { flags: [...parameters].map(([flag, value]) => `--${flag}${value && `=${value}`}`), files, replays };
}

/**
 * A page from anywhere else is in a player's hands.
 * @param {URL} address
 */
export function isOnThisMachine(address) {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(address.hostname);
}
