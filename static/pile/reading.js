// Reads a pile's waiting pages, one at a time, for as long as the pile is open.

import { pageCountOf } from "../pictures/pages.js";
import { askToRead, readView } from "./asking.js";
import { loadFile } from "./files.js";
import { newPage, withServersReading } from "./page.js";
import { pictureOfPage } from "./pictures.js";
import { pagesIn, stampOf } from "./queue.js";
import { withRecord } from "./record.js";

// In milliseconds.
const RETRY_AFTER = 2000;
const PATIENCE = 120_000; // for each page of a file

export class Reading {
  trouble = ""; // why the server does not answer just now
  #pile;
  #tell;
  #running = null; // its AbortController
  #tries = new Map(); // by page
  #last = null; // the last reply, which holds all pages of a file that could not be split

  /** `tell` hears when `trouble` changes. */
  constructor(pile, tell) {
    [this.#pile, this.#tell] = [pile, tell];
  }

  /** Starts or stops, as the pile now asks. */
  follow() {
    if (this.#pile.about.stopped) this.stop();
    else if (!this.#running) this.#readAll((this.#running = new AbortController()).signal);
  }

  stop() {
    this.#running?.abort();
    [this.#running, this.trouble] = [null, ""];
  }

  /** The page with the fewest tries, so that one that the server chokes on holds up no other. */
  #next() {
    const tries = ({ id }) => this.#tries.get(id) ?? 0;
    return pagesIn(this.#pile, "waiting").sort((a, b) => tries(a) - tries(b))[0];
  }

  async #readAll(signal) {
    for (let page; !signal.aborted && (page = this.#next());) {
      const { about } = this.#pile;
      try {
        await (page.count ? this.#read(page, about, signal) : this.#count(page));
        this.#tries.delete(page.id);
        this.#report("");
      } catch (error) {
        if (!signal.aborted) await this.#fail(page, stampOf(about), error);
      }
    }
    if (!signal.aborted) this.#running = null;
  }

  #report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#tell();
  }

  async #fail({ id }, stamp, { message, code, passing }) {
    const tries = (this.#tries.get(id) ?? 0) + 1;
    this.#tries.set(id, tries);
    if (passing) {
      this.#report(message);
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    } else if (code || tries > 1) {
      // A failure with no code gets a second try: a server that restarts looks like one that broke the upload off.
      this.#change(id, (page) => ({ ...page, problem: { stamp, message, code } }));
    }
  }

  /** Changes the page as it is now, with all that was typed while it was being read. */
  #change(id, change) {
    const page = this.#pile.page(id);
    if (page) this.#pile.set({ pages: [change(page)].flat() });
  }

  async #count({ id, fileId, name, order }) {
    const count = await pageCountOf(await loadFile(fileId));
    const nth = (index) => newPage({ id: `${id}.${index}`, fileId, name, order, count, number: index, index });
    this.#change(id, (page) => [
      { ...page, count },
      ...Array.from({ length: count - 1 }, (_, place) => nth(place + 2)),
    ]);
  }

  async #replyFor({ fileId }, about, signal) {
    const question = fileId + stampOf(about);
    if (this.#last?.question !== question) {
      const pages = this.#pile.pages.filter((page) => page.fileId === fileId).length;
      const patient = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE * pages)]);
      this.#last = { question, reply: await askToRead(await loadFile(fileId), about, patient) };
    }
    return this.#last.reply;
  }

  async #read(page, about, signal) {
    const [stamp, isOwn] = [stampOf(about), (each) => each.page === page.index];
    if (about.form) {
      const record = (await this.#replyFor(page, about, signal)).records.find(isOwn);
      this.#change(page.id, (now) => withRecord(now, about.form, record, stamp));
      return;
    }
    let blocks;
    if (page.first) blocks = await readView(await pictureOfPage(page), page.view, about, signal);
    else {
      const reply = await this.#replyFor(page, about, signal);
      const refusal = reply.errors?.find(isOwn);
      if (refusal) throw Object.assign(new Error(refusal.detail), { code: refusal.code });
      blocks = reply.blocks.filter(isOwn);
    }
    this.#change(page.id, (now) => ({ ...withServersReading(now, blocks), stamp }));
  }
}
