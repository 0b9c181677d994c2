// Mouse, pen, wheel and fingers.

import { element } from "./panel.js";

/** The bit of `MouseEvent.buttons` for left, middle, right, back and forward. */
const buttonBits = [1, 4, 2, 8, 16];
/** How many pixels, lines or pages a wheel reports for one notch. */
const perNotch = [100, 3, 1];

/** @param {boolean} wanted */
export function capturePointer(wanted) {
  if (wanted === !!document.pointerLockElement) return;
  if (wanted)
    element("stage")
      .requestPointerLock?.()
      ?.catch(() => {});
  else document.exitPointerLock();
}

/**
 * @param {HTMLElement} stage
 * @param {import("./bridge.js").Send} send
 */
export function followPointers(stage, send) {
  let buttons = 0;
  /** @type {(number | undefined)[]} Pointer IDs. A finger is known to the game by its index. */
  const fingers = [];
  /** @type {number | undefined} The finger that also acts as the mouse. */
  let leader;

  /** @param {PointerEvent} event */
  function asMouse({ clientX, clientY, movementX, movementY, type }, /** @type {number} */ pressed) {
    if (document.pointerLockElement) send("pointerMotion", movementX, movementY);
    else if (type !== "pointercancel") send("pointerMove", clientX, clientY - stage.offsetTop);
    // A second button comes as a move, not as a press.
    buttonBits.forEach(
      (bit, button) => (pressed ^ buttons) & bit && send("mouseButton", button, (pressed & bit) !== 0),
    );
    buttons = pressed;
  }

  /** @param {PointerEvent} event */
  function asFinger(event) {
    const starts = event.type === "pointerdown";
    const ends = !starts && event.type !== "pointermove";
    if (starts && fingers.every((id) => id === undefined)) leader = event.pointerId;
    if (starts) fingers[[...fingers, undefined].indexOf(undefined)] = event.pointerId;
    const index = fingers.indexOf(event.pointerId);
    if (index < 0) return;
    // As with SDL, the pointer comes before the finger, so that its leap there is not taken for motion.
    if (event.pointerId === leader) asMouse(event, ends ? 0 : 1);
    send(
      starts ? "touchStart" : ends ? "touchEnd" : "touchMove",
      index,
      event.clientX,
      event.clientY - stage.offsetTop,
    );
    if (ends) fingers[index] = undefined;
  }

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      if (type === "pointerdown" && !document.pointerLockElement) stage.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch") asFinger(event);
      else asMouse(event, event.buttons);
    });
  }
  stage.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && asMouse(event, buttons));
  // The back and forward buttons are the game's, and would leave the page.
  for (const type of /** @type {const} */ (["mousedown", "mouseup", "auxclick"])) {
    addEventListener(type, (event) => event.button > 2 && element("panel").hidden && event.preventDefault());
  }
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      send("wheel", event.deltaX / perNotch[event.deltaMode], event.deltaY / perNotch[event.deltaMode]);
    },
    { passive: false },
  );
}
