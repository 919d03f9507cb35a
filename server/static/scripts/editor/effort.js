// Editing time and keystrokes, added to the segment that is being worked on.

const IDLE_AFTER = 60_000; // A longer pause between two signs of work is left out whole.
const MODIFIERS = new Set(["Alt", "AltGraph", "CapsLock", "Control", "Meta", "Shift"]);

export class Effort {
  /** @type {Segment} */
  #segment;
  #since = performance.now();

  /**
   * @param {Segment} segment
   * @param {AbortSignal} signal
   */
  constructor(segment, signal) {
    this.#segment = segment;
    for (const sign of ["pointerdown", "input"]) {
      addEventListener(sign, () => this.tick(), { capture: true, signal });
    }
    // Time in another window is not editing time.
    addEventListener("blur", () => this.#pause(), { signal });
    addEventListener("focus", () => this.tick(), { signal });
  }

  tick() {
    const now = performance.now();
    if (now - this.#since <= IDLE_AFTER) this.#segment.seconds += (now - this.#since) / 1000;
    this.#since = now;
  }

  /** @param {KeyboardEvent} keyboardEvent */
  keystroke({ key }) {
    this.tick();
    if (!MODIFIERS.has(key)) this.#segment.keystrokes++;
  }

  #pause() {
    this.tick();
    this.#since = -Infinity;
  }
}
