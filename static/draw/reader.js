// Asks the server to read the input, and passes on only the answer to the newest question.

import { pictureOf } from "../pictures/pages.js";
import { postForJson } from "../server.js";
import { arranged, isSheet } from "./reading.js";

// In milliseconds.
const LATE = 500; // after this, the answer on show is marked as out of date
const PATIENCE = 8000; // for a drawing; a long document may take minutes
const RETRY_AFTER = 2000;

function address(inside, { isUpright } = {}) {
  const query = [inside && "inside=true", isUpright && "turned=0"].filter(Boolean).join("&");
  return query ? `read?${query}` : "read";
}

async function readDrawing(input, inside) {
  if (!input.strokes.length) return arranged(input);
  return arranged(input, await postForJson(address(inside), input, AbortSignal.timeout(PATIENCE)));
}

async function readFile(input, inside, signal) {
  // A file may hold thousands of characters, so its inside waits until it is known to be one number.
  input.reply ??= await postForJson(address(false, input), input.file, signal);
  input.picture ??= await pictureOf(input.file);
  const reading = arranged(input, input.reply);
  if (!inside || isSheet(reading)) return reading;
  return arranged(input, await postForJson(address(true, input), input.file, signal));
}

export class Reader {
  #newest = null; // the question that is awaited
  #waiting = null; // the input to ask about after it
  #upload = new AbortController();
  #lateTimer = null;
  #retryTimer = null;

  constructor(page) {
    this.page = page;
  }

  async ask(input, penIsDown = false) {
    clearTimeout(this.#retryTimer);
    this.#lateTimer ??= setTimeout(this.page.onLate, LATE);
    this.#upload.abort();
    this.#upload = new AbortController();
    const read = input.file ? readFile : readDrawing;
    const question = read(input, this.page.wantsInside(penIsDown), this.#upload.signal);
    [this.#newest, this.#waiting] = [question, null];

    const [{ value, reason }] = await Promise.allSettled([question]);
    if (question !== this.#newest) return;
    clearTimeout(this.#lateTimer);
    this.#newest = this.#lateTimer = null;
    if (this.#waiting) this.ask(this.#waiting, true);
    else if (reason?.passing) this.#retryTimer = setTimeout(() => this.ask(input, penIsDown), RETRY_AFTER);
    if (value) this.page.onReading(value, penIsDown);
    else this.page.onProblem(reason);
  }

  /** One question at a time, so that a slow line skips states of the stroke and builds no queue. */
  askWhileDrawing(input) {
    if (this.#newest) this.#waiting = input;
    else this.ask(input, true);
  }
}
