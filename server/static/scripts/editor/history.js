// The steps that undo and redo go through. A segment keeps them while its document is open.

const MOST_STEPS = 200;

export class History {
  #past = [];
  #future = [];
  #lastInput = null;

  /** Keep the step that an input is about to leave. Inputs of one kind in a row are one step. */
  remember(step, inputType = null) {
    const endsDrag = inputType === "insertFromDrop" && this.#lastInput === "deleteByDrag";
    const goesOn = endsDrag || (inputType !== null && inputType === this.#lastInput);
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
