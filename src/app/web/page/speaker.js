// Plays what the game's mixer makes, as blocks that are scheduled end to end. Unlike an AudioWorklet, that also works
// on a page without HTTPS.

const rate = 48000;
/** How far ahead the sound is mixed, in seconds. A gap lengthens it, and it shrinks again slowly. */
const shortestLead = 0.045;
const longestLead = 0.2;
/** Sound that was scheduled any closer to the present might start late, and click. */
const safetyFrames = 512;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  #lead = shortestLead;
  /** The first frame that is not scheduled yet, on the context's clock. */
  #next = 0;
  #missedSome = false;

  constructor() {
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, () => this.#unlock());
  }

  /**
   * Keeps enough sound scheduled. Call it often while the game has a mixer.
   * @param {import("./bridge.js").Send} send
   */
  pump(send) {
    if (!this.#context) this.#unlock();
    if (this.#context?.state !== "running") {
      this.#missedSome = true;
      return;
    }
    if (this.#missedSome) send("soundStarts");
    this.#missedSome = false;

    const now = Math.round(this.#context.currentTime * rate);
    const ranDry = this.#next < now;
    this.#lead = Math.max(shortestLead, Math.min(longestLead, this.#lead * (ranDry && this.#next > 0 ? 1.3 : 0.9998)));
    if (ranDry) this.#next = now + safetyFrames;
    const frames = now + Math.round(this.#lead * rate) - this.#next;
    if (frames >= 256) send("mix", frames);
  }

  /** @param {Uint8Array} bytes Left and right pairs of floats. */
  play(bytes) {
    const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const frames = samples.length / 2;
    const start = this.#next / rate;
    this.#next += frames;
    if (!this.#context || samples.every((sample) => sample === 0)) return;
    const buffer = this.#context.createBuffer(2, frames, rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let i = 0; i < frames; ++i) channel[i] = samples[2 * i + side];
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(start);
  }

  /** Browsers allow sound only once the player has clicked or pressed a key. */
  #unlock() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext({ sampleRate: rate, latencyHint: "interactive" });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }
}
