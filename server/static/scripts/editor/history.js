// The steps that undo and redo go through. A segment keeps them while its document is open.

const MOST_STEPS = 200;
const PAUSE = 2000; // Milliseconds without an input, after which the next one starts a step.

export class History {
  #past = [];
  #future = [];
  #lastInput = null;
  #lastCaret = null;
  #lastTime = 0;

  /**
   * Keep the step that an input is about to leave. `caret` is where the input leaves that. Inputs
   * of one kind are one step, until the caret is moved, something is selected, or there is a pause.
   * @param {string} inputType
   */
  remember(step, inputType = null, caret = null, now = performance.now()) {
    const endsDrag = inputType === "insertFromDrop" && this.#lastInput === "deleteByDrag";
    const isComposing = inputType === "insertCompositionText"; // Its selection is its own.
    const isInPlace = step.selection.every((offset) => offset === this.#lastCaret);
    const isSameKind = inputType !== null && inputType === this.#lastInput;
    const goesOn =
      endsDrag || (isSameKind && (isComposing || (isInPlace && now - this.#lastTime < PAUSE)));
    this.#lastCaret = caret;
    this.#lastTime = now;
    if (!goesOn) this.#past = [...this.#past.slice(1 - MOST_STEPS), step];
    this.#lastInput = inputType;
    this.#future = [];
  }

  /** The next input starts a step of its own. */
  pause() {
    this.#lastInput = null;
  }

  /** Trade the present step for the one before it, if there is one. */
  undo(present) {
    return this.#travel(this.#past, this.#future, present);
  }

  redo(present) {
    return this.#travel(this.#future, this.#past, present);
  }

  #travel(from, to, present) {
    if (from.length) to.push(present);
    this.pause();
    return from.pop();
  }
}
