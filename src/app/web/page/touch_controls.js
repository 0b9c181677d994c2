// On-screen buttons for a game's actions. A thumb may slide from one to another.

import { element } from "./panel.js";

const directions = ["left", "right", "up", "down"];
/** How far outside a button a thumb still presses it, in CSS pixels. */
const reach = 24;

/**
 * @param {DOMRect} box
 * @param {PointerEvent} at
 */
const distance = (box, { clientX: x, clientY: y }) =>
  Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));

/**
 * The nearest button, or in a cross the one or two that the thumb leans towards.
 * @param {HTMLElement} side
 * @param {PointerEvent} at
 */
function actionsAt(side, at) {
  const away = (/** @type {Element} */ part) => distance(part.getBoundingClientRect(), at);
  const nearestIn = (/** @type {Element} */ group) => [...group.children].sort((a, b) => away(a) - away(b))[0];
  const nearest = nearestIn(side);
  if (!nearest.classList.contains("cross")) return away(nearest) > reach ? [] : [nearest.getAttribute("data-action")];
  const level = nearest.querySelectorAll("[data-action=left], [data-action=right]");
  if (level.length < 2 || nearest.children.length < 3) return [nearestIn(nearest).getAttribute("data-action")];
  const [box, row] = [nearest, level[0]].map((part) => part.getBoundingClientRect());
  // Each passes 1 where its dead zone ends.
  const x = (at.clientX - (box.x + box.width / 2)) / (box.width / 6);
  const y = (at.clientY - (row.y + row.height / 2)) / (row.height / 2);
  return directions.filter((_, index) => [-x, x, -y, y][index] > 1);
}

export class TouchControls {
  #send;
  /** @type {Map<number, (string | null)[]>} What each finger is on. */
  #fingers = new Map();
  /** @type {string[] | undefined} */
  #shown;

  /** @param {import("./bridge.js").Send} send */
  constructor(send) {
    this.#send = send;
    document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
    // After the game has heard of the touch, which it takes for a mouse.
    addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "touch") return;
      document.body.classList.add("touched");
      send("touched");
    });

    for (const side of [element("touch-left"), element("touch-right")]) {
      side.addEventListener("contextmenu", (event) => event.preventDefault());
      for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
        side.addEventListener(type, (event) => this.#follow(side, event));
      }
    }
  }

  /** @param {string[]} buttons The side, action and label of each in turn. */
  show(buttons) {
    if (buttons === this.#shown) return;
    this.#shown = buttons;
    const held = [...this.#fingers.values()].flat();
    for (const was of document.querySelectorAll(".thumb .down")) {
      const action = was.getAttribute("data-action") ?? "";
      if (!buttons.includes(action)) this.#send("action", action, false);
    }
    for (const side of ["left", "right"]) {
      const cross = Object.assign(document.createElement("div"), { className: "cross" });
      const others = [];
      for (let index = 0; index < buttons.length; index += 3) {
        const [where, action, label] = buttons.slice(index);
        if (where !== side) continue;
        const button = Object.assign(document.createElement("div"), { role: "button", ariaLabel: label });
        button.dataset.action = action;
        button.classList.toggle("down", held.includes(action));
        if (directions.includes(action)) cross.append(button);
        else others.push(Object.assign(button, { textContent: label }));
      }
      element(`touch-${side}`).replaceChildren(...(cross.children.length > 0 ? [cross] : []), ...others);
    }
  }

  /**
   * @param {HTMLElement} side
   * @param {PointerEvent} event
   */
  #follow(side, event) {
    const starts = event.type === "pointerdown";
    if (!starts && !this.#fingers.has(event.pointerId)) return;
    if (starts) side.setPointerCapture(event.pointerId);
    if (starts || event.type === "pointermove") this.#fingers.set(event.pointerId, actionsAt(side, event));
    else this.#fingers.delete(event.pointerId);

    const held = [...this.#fingers.values()].flat();
    for (const button of side.querySelectorAll("[data-action]")) {
      const action = button.getAttribute("data-action") ?? "";
      const down = held.includes(action);
      if (down !== button.classList.contains("down")) this.#send("action", action, button.classList.toggle("down"));
    }
  }
}
