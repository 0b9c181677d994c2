// Keys by their places, and typed text through a hidden field, which is what input methods and phone keyboards need.

import { element } from "./panel.js";

/** The field always holds this, so that a phone's keyboard has something to report deleting. */
const filler = " ";

/**
 * Whether a key is left to the browser as well: its shortcuts, and Shift+Tab to reach the toolbar.
 * @param {KeyboardEvent} event
 */
const isBrowsers = ({ code, ctrlKey, metaKey, shiftKey }) =>
  ctrlKey || metaKey || code === "F5" || code === "F12" || (code === "Tab" && shiftKey);

export class Keyboard {
  #send;
  #field = /** @type {HTMLTextAreaElement} */ (element("typing"));
  #capturing = false;
  /** @type {Set<string>} */
  #downWithMeta = new Set();

  /** @param {import("./bridge.js").Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event));
    addEventListener("blur", () => send("focusLost"));
    // A phone opens its keyboard only in answer to a touch.
    element("stage").addEventListener("click", () => this.#capturing && (this.#field.blur(), this.#field.focus()));

    this.#field.addEventListener("compositionstart", () => this.#field.classList.add("composing"));
    this.#field.addEventListener("compositionend", () => this.#takeText());
    this.#field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || this.#takeText());
  }

  /** @param {boolean} capturing */
  captureText(capturing) {
    if (capturing === this.#capturing) return;
    this.#capturing = capturing;
    this.#field.value = filler;
    if (capturing) this.#field.focus({ preventScroll: true });
    else this.#field.blur();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const forInputMethod = event.isComposing || event.key === "Process" || event.keyCode === 229;
    const forPage = !element("panel").hidden || (event.target instanceof Element && event.target.closest("button, a"));
    if (forInputMethod || forPage) return;
    const types = this.#capturing && ([...event.key].length === 1 || event.key === "Dead");
    if (!types && !isBrowsers(event)) event.preventDefault();
    if (event.metaKey) this.#downWithMeta.add(event.code);
    // A phone's keyboard has no places, but names its Enter and Backspace.
    this.#send("key", event.code || event.key, true);
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    this.#send("key", event.code || event.key, false);
    if (event.metaKey) return;
    // macOS does not report a key's release while Command is held.
    for (const code of this.#downWithMeta) this.#send("key", code, false);
    this.#downWithMeta.clear();
  }

  #takeText() {
    const { value } = this.#field;
    const text = (value.startsWith(filler) ? value.slice(filler.length) : value).replace(/\p{Cc}/gu, "");
    if (text) this.#send("text", text);
    if (value === "") for (const down of [true, false]) this.#send("key", "Backspace", down);
    this.#field.classList.remove("composing");
    this.#field.value = filler;
  }
}
