// Asks the server to read the input, and passes on only the answer to the newest question.

import { post } from "../server.js";

const PATIENCE = { drawing: 8_000, picture: 120_000 }; // milliseconds

export async function read(input, inside) {
  if (input.strokes?.length === 0) return { input, digits: [] };
  const signal = AbortSignal.timeout(input.file ? PATIENCE.picture : PATIENCE.drawing);
  const response = await post(inside ? "read?inside=true" : "read", input.file ?? input, signal);
  return { input, ...(await response.json()) };
}

export class Reader {
  #newest = null; // the question that is awaited
  #waiting = null; // the input to ask about after it

  constructor(page) {
    this.page = page;
  }

  async ask(input, penIsDown = false) {
    const question = read(input, this.page.wantsInside());
    [this.#newest, this.#waiting] = [question, null];
    const [{ value, reason }] = await Promise.allSettled([question]);
    if (question !== this.#newest) return;
    this.#newest = null;
    if (this.#waiting) this.ask(this.#waiting, true);
    if (value) this.page.onReading(value, penIsDown);
    else this.page.onProblem(reason.message);
  }

  /** One question at a time, so that a slow line skips states of the stroke and builds no queue. */
  askWhileDrawing(input) {
    if (this.#newest) this.#waiting = input;
    else this.ask(input, true);
  }
}
