// Undo and redo, over values that are never changed in place.

export class History {
  past = [];
  future = [];

  constructor(present) {
    this.present = present;
  }

  push(value) {
    this.past.push(this.present);
    this.present = value;
    this.future = [];
  }

  undo() {
    return this.#step(this.past, this.future);
  }

  redo() {
    return this.#step(this.future, this.past);
  }

  /** Undoes, and leaves nothing to redo. */
  retract() {
    this.undo();
    this.future = [];
  }

  #step(from, to) {
    if (!from.length) return false;
    to.push(this.present);
    this.present = from.pop();
    return true;
  }
}
