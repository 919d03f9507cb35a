// Confirming waits for the server's checks, but never holds up a translator who has moved on.

import { commandOf } from "../editor/shortcuts.js";

const PATIENCE = 5000; // Milliseconds.
const MODIFIERS = new Set(["Control", "Meta", "Shift", "Alt"]);

export class Gate {
  #waiting = null;
  #queued = []; // Attempts to confirm that came meanwhile, as a second Ctrl+Enter does.

  /**
   * If it is waiting, it calls `attempt` afterwards, and returns true.
   * @param {() => void} attempt
   */
  defers(attempt) {
    if (this.#waiting) this.#queued.push(attempt);
    return this.#waiting !== null;
  }

  /**
   * Calls `proceed` once, with the findings that `answer` resolves to. It gets none instead if that
   * takes too long, or just before the next key or click, which so reaches the next segment.
   */
  wait(answer, proceed) {
    const controller = new AbortController();
    const waiting = (this.#waiting = { controller, proceed });
    const options = { capture: true, signal: controller.signal };
    const isInput = (event) => !MODIFIERS.has(event.key) && commandOf(event)[0] !== "confirm";
    addEventListener("keydown", (event) => isInput(event) && this.open(), options);
    for (const type of ["beforeinput", "pointerdown", "beforeunload", "hashchange"]) {
      addEventListener(type, () => this.open(), options);
    }
    AbortSignal.timeout(PATIENCE).addEventListener("abort", () => this.open(), options);
    answer.then((findings) => this.#waiting === waiting && this.open(findings));
  }

  /** @param {Api["ShownFinding"][]} findings */
  open(findings = []) {
    if (!this.#waiting) return;
    const { controller, proceed } = this.#waiting;
    this.#waiting = null;
    controller.abort();
    proceed(findings);
    for (const attempt of this.#queued.splice(0)) attempt();
  }
}
