// A pile: its pages, what is known `about` all of them, and the steps that can be undone. It tells of each "change".
//
//   about   { id, name, added }, and where they are set: the `form` in use, the editor's `draft`, the decimal
//           `mark`, the `learned` model, whether reading is `stopped`, and whether it is only the pad's `passing` picture

import { newId } from "./database.js";

const MOST_STEPS = 1000;

export class Pile extends EventTarget {
  #pages;
  #past = [];
  #future = [];

  constructor(about, pages = []) {
    super();
    this.about = about;
    this.#pages = new Map(pages.map((page) => [page.id, page]));
  }

  get pages() {
    return [...this.#pages.values()].sort((a, b) => a.order - b.order || a.number - b.number);
  }

  page(id) {
    return this.#pages.get(id);
  }

  /** The key for one more of its pages or files. */
  newKey() {
    return `${this.about.id}/${newId()}`;
  }

  /** A change that is nobody's work, such as a reading that arrives. Returns the change that takes it back. */
  set({ about = {}, pages = [], removed = [] }) {
    const ids = [...pages.map((page) => page.id), ...removed];
    const inverse = {
      about: Object.fromEntries(Object.keys(about).map((key) => [key, this.about[key]])),
      pages: ids.map((id) => this.page(id)).filter(Boolean),
      removed: ids.filter((id) => !this.page(id)),
    };
    if (Object.keys(about).length) this.about = { ...this.about, ...about };
    pages.forEach((page) => this.#pages.set(page.id, page));
    removed.forEach((id) => this.#pages.delete(id));
    this.dispatchEvent(new CustomEvent("change", { detail: ids }));
    return inverse;
  }

  /** A person's change. Changes in a row with the same `run`, such as the keys typed in a cell, are undone together. */
  perform(name, change, run) {
    const continues = run !== undefined && !this.#future.length && this.#past.at(-1)?.run === run;
    this.#future = [];
    if (continues) this.set(change);
    else this.#record(this.#past, { name, run }, change);
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    if (this.about.passing) this.set({ about: { passing: false } });
  }

  get nextUndo() {
    return this.#past.at(-1);
  }

  get nextRedo() {
    return this.#future.at(-1);
  }

  undo() {
    return this.#step(this.#past, this.#future);
  }

  redo() {
    return this.#step(this.#future, this.#past);
  }

  #step(from, to) {
    const step = from.pop();
    if (step) this.#record(to, { name: step.name }, step.change);
    return step;
  }

  #record(steps, step, change) {
    steps.push(step); // first, so that those who hear of the change see it
    step.change = this.set(change);
  }
}
