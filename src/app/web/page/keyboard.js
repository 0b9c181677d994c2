// Keys by their places, and typed text through a hidden field, which is what input methods and phone keyboards need.

import { element } from "./panel.js";

/** The field always holds this, so that a phone's keyboard has something to report deleting. */
const filler = " ";
const maxPastedBytes = 64 << 10;

/**
 * Whether a key is left to the browser as well, for its shortcuts.
 * @param {KeyboardEvent} event
 */
const isBrowsers = ({ code, ctrlKey, metaKey }) => ctrlKey || metaKey || code === "F5" || code === "F12";

/**
 * In a frame, the keys go to the page around it until the game is clicked.
 * @param {boolean} focused
 */
const showFocus = (focused) => void (element("unfocused").hidden = focused || window === top);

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
    addEventListener("blur", () => (showFocus(false), send("focusLost")));
    addEventListener("focus", () => (showFocus(true), send("focusGained")));
    showFocus(document.hasFocus());
    // A phone opens its keyboard only in answer to a touch.
    element("stage").addEventListener("click", () => this.#capturing && (this.#field.blur(), this.#field.focus()));

    this.#field.addEventListener("compositionstart", () => this.#field.classList.add("composing"));
    this.#field.addEventListener("compositionend", () => this.#takeText());
    this.#field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || this.#takeText());
  }

  /** @param {number[] | undefined} at Where an input method's text is to show, while text is wanted. */
  captureText(at) {
    const capturing = !!at;
    if (at) Object.assign(this.#field.style, { left: `${at[0]}px`, top: `${at[1] + element("stage").offsetTop}px` });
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
    if (forPage && event.code === "Escape" && event.target instanceof HTMLElement) event.target.blur();
    if (forInputMethod || forPage) return;
    if (event.code === "Tab" && event.shiftKey && !isBrowsers(event)) {
      event.preventDefault();
      return /** @type {HTMLElement | null} */ (document.querySelector("#toolbar > button:not([hidden])"))?.focus();
    }
    const types = this.#capturing && ([...event.key].length === 1 || ["Dead", "Insert"].includes(event.key));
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
    const typed = value.startsWith(filler) ? value.slice(filler.length) : value;
    const text = typed
      .split(/\p{Cc}/u)
      .filter(Boolean)
      .join(" ");
    if (text && new Blob([text]).size <= maxPastedBytes) this.#send("text", text);
    if (value === "") for (const down of [true, false]) this.#send("key", "Backspace", down);
    this.#field.classList.remove("composing");
    this.#field.value = filler;
  }
}
