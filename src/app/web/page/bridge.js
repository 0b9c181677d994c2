// The other half of bridge.hpp: values wait here on their way between C++ and JavaScript.

/** @typedef {number | boolean | string | Uint8Array} Value */
/** @typedef {Record<string, (...values: any[]) => Value | Value[] | void>} Functions Flags arrive as 0 or 1. */
/** @typedef {(message: string, ...values: Value[]) => void} Send Tells the game that something has happened. */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Bridge {
  #functions;
  /** @type {Value[]} */
  #pushed = [];
  /** @type {Value[]} */
  #offered = [];
  #next = 0;

  /** @param {Functions} functions What C++ may call. */
  constructor(functions) {
    this.#functions = functions;
  }

  /** @param {Value} value */
  push(value) {
    this.#pushed.push(value);
  }

  /** @param {Uint8Array} utf8 */
  pushText(utf8) {
    this.push(decoder.decode(utf8));
  }

  /** Calls the function whose name was pushed last. */
  call() {
    const values = this.#pushed.splice(0);
    const result = this.#functions[String(values.pop())](...values) ?? [];
    this.offer(Array.isArray(result) ? result : [result]);
  }

  /** @param {Value[]} values */
  offer(values) {
    this.#offered = values;
    this.#next = 0;
  }

  hasValue() {
    return this.#next < this.#offered.length;
  }

  takeNumber() {
    return Number(this.#offered[this.#next++]);
  }

  nextBytes() {
    const value = this.#offered[this.#next];
    return (this.#offered[this.#next] = value instanceof Uint8Array ? value : encoder.encode(String(value)));
  }

  takeBytes() {
    const bytes = this.nextBytes();
    ++this.#next;
    return bytes;
  }
}
