// Browsers send no events for pads, so each frame compares them with the frame before.

const maxPads = 8;
const buttonCount = 17;
const triggers = [6, 7];

/** @typedef {{ buttons: boolean[], axes: number[] }} PadState */

/** A page in a frame may be forbidden to ask. */
function connectedPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

export class Gamepads {
  /** @type {(PadState | undefined)[]} */
  #known = [];

  /** @param {import("./bridge.js").Send} send */
  poll(send) {
    const pads = connectedPads();
    for (let player = 0; player < maxPads; ++player) {
      const pad = pads[player]?.connected ? pads[player] : null;
      if (!pad !== !this.#known[player]) send(pad ? "padConnect" : "padDisconnect", player);
      const known = (this.#known[player] = pad ? (this.#known[player] ?? { buttons: [], axes: [] }) : undefined);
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
