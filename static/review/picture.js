// A page's picture, cropped and turned, with boxes around its cells.

import { svg, withChildren } from "../dom.js";
import { cut, wholeOf } from "../pictures/cutting.js";
import { movedPoint } from "../pictures/geometry.js";
import { stateOf } from "../pile/cells.js";
import { pictureOfPage } from "../pile/pictures.js";

const LONGEST_SIDE = 1600; // pixels on show

/** How a page is shown: a form's as a whole, and any other as it was read. */
export const viewOf = (page, form) => (form ? { crop: null, turn: page.record?.turn ?? 0 } : page.view);

export class PagePicture {
  #holder;
  #shown = "";
  #toCanvas = new DOMMatrix();

  constructor(holder) {
    this.#holder = holder;
  }

  toPage(point) {
    return movedPoint(this.#toCanvas.inverse(), point);
  }

  /** Rejects if the picture cannot be loaded. One that `canWait` lets the next frame show before it is drawn. */
  async show(page, { crop, turn }, canWait = false) {
    const [holder, wanted] = [this.#holder, `${page.id} ${crop} ${turn}`];
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    holder.classList.add("loading");
    if (canWait) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (wanted !== this.#shown) return;
    const picture = await pictureOfPage(page).catch((error) => {
      if (wanted === this.#shown) this.#shown = "";
      throw error;
    });
    if (wanted !== this.#shown) return;
    const box = crop ?? wholeOf(picture);
    const { canvas, matrix } = cut(picture, box, turn, LONGEST_SIDE / Math.max(box[2], box[3]));
    this.#toCanvas = matrix;
    holder.querySelector("canvas").replaceWith(canvas);
    holder.style.setProperty("--aspect", canvas.width / canvas.height);
    holder.querySelector("svg").setAttribute("viewBox", `0 0 ${canvas.width} ${canvas.height}`);
    holder.querySelector(".frames").setAttribute("transform", matrix);
    holder.classList.remove("loading");
  }

  /** `current` lists the keys of the spots that stand out. */
  frame(spots, current) {
    const boxed = spots.filter(({ cell }) => cell.box);
    withChildren(this.#holder.querySelector(".frames"), boxed.length, () => svg("rect")).forEach((frame, index) => {
      const { key, cell } = boxed[index];
      const [x, y, width, height] = cell.box;
      const look = { x, y, width, height, class: stateOf(cell) + (current.includes(key) ? " current" : "") };
      for (const [name, value] of Object.entries(look)) {
        if (frame.getAttribute(name) !== String(value)) frame.setAttribute(name, value);
      }
    });
  }
}
