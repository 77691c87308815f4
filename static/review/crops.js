// A spot's own part of its page, as a picture.

import { cut, uprightHeight, withMargin } from "../pictures/cutting.js";
import { pictureOfPage } from "../pile/pictures.js";

const MOST_WIDTH = 1600; // pixels
const shown = new WeakMap(); // by holder: which crop it holds or waits for
let turns = Promise.resolve();

/** Fills the holder. `height` is in pixels. */
export async function showCrop(holder, spot, height) {
  const wanted = spot?.cell.box && `${spot.page.id} ${spot.cell.box} ${spot.turn}`;
  if (shown.get(holder) === wanted) return;
  shown.set(holder, wanted);
  holder.replaceChildren(); // at once, so that nobody judges a text by the last cell's picture
  const picture = wanted && (await pictureOfPage(spot.page).catch((error) => error));
  if (!picture || shown.get(holder) !== wanted) return;
  if (picture instanceof Error) {
    shown.delete(holder);
    holder.textContent = "No picture";
    return;
  }
  const box = withMargin(picture, spot.cell.box, spot.turn);
  const scale = Math.min(height / uprightHeight(box, spot.turn), MOST_WIDTH / Math.max(box[2], box[3]));
  const { canvas } = cut(picture, box, spot.turn, scale);
  holder.replaceChildren(Object.assign(canvas, { role: "img", ariaLabel: `The writing in ${spot.label}` }));
}

const awaited = new WeakMap(); // by holder: its spot

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      target.classList.toggle("near", isIntersecting);
      const isWanted = () => target.isConnected && target.matches(".near");
      // One after another, so that pages are not all decoded at once.
      if (isIntersecting) turns = turns.then(() => isWanted() && showCrop(target, awaited.get(target), 112));
      if (!target.isConnected) watcher.unobserve(target);
    }
  },
  { rootMargin: "200px" },
);

/** For long lists: the crop is cut when the holder comes into view. */
export function showCropWhenSeen(holder, spot) {
  awaited.set(holder, spot);
  watcher.unobserve(holder);
  watcher.observe(holder);
}
