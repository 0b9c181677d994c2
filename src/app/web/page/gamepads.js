// Browsers send no events for pads, so each frame compares them with the frame before.

import { noticeOnce } from "./panel.js";

const maxPads = 8;
const buttonCount = 17;
const triggers = [6, 7];

/** @typedef {{ index: number, buttons: boolean[], axes: number[] }} PadState */

/** A page in a frame may be forbidden to ask. */
function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return [];
  }
}

/**
 * Without the standard mapping nothing tells a stick from a trigger, which rests at one end.
 * @param {Gamepad} pad
 */
function isMapped({ mapping, id, buttons }) {
  const mapped = mapping === "standard";
  if (!mapped && buttons.some((button) => button.pressed))
    noticeOnce(`This browser does not know the buttons of ${id}.`);
  return mapped;
}

export class Gamepads {
  /** @type {(PadState | undefined)[]} */
  #known = [];

  /**
   * @param {number} player
   * @param {number} strength From 0 to 1.
   * @param {number} seconds Chromium refuses more than 5.
   */
  rumble(player, strength, seconds) {
    const effect = { duration: Math.min(seconds, 5) * 1000, strongMagnitude: strength, weakMagnitude: strength };
    const pad = connectedPads().find(({ index }) => index === this.#known[player]?.index);
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }

  /** @param {import("./bridge.js").Send} send */
  poll(send) {
    const pads = connectedPads().filter(isMapped);
    for (let player = 0; player < maxPads; ++player) {
      const before = this.#known[player];
      // A pad keeps its player, and a new one takes the first that is free.
      const pad = pads.find(({ index }) =>
        before ? before.index === index : this.#known.every((each) => each?.index !== index),
      );
      if (!pad !== !before) send(pad ? "padConnect" : "padDisconnect", player);
      const known = (this.#known[player] = pad && (before ?? { index: pad.index, buttons: [], axes: [] }));
      if (!pad || !known) continue;

      pad.buttons.slice(0, buttonCount).forEach(({ pressed, value }, button) => {
        const was = known.buttons[button] ?? false;
        // Two thresholds, so that a trembling finger does not press a trigger again and again.
        const down = triggers.includes(button) ? value > (was ? 0.4 : 0.5) : pressed;
        if (down !== was) send("padButton", player, button, (known.buttons[button] = down));
      });
      const axes = [
        ...[0, 1, 2, 3].map((axis) => pad.axes[axis]),
        ...triggers.map((button) => pad.buttons[button]?.value),
      ];
      axes.forEach((exact = 0, axis) => {
        // A power of two keeps recordings small.
        const value = Math.round(exact * 32768) / 32768;
        if (value !== (known.axes[axis] ?? 0)) send("padAxis", player, axis, (known.axes[axis] = value));
      });
    }
  }
}
