// Reads a page again, as it is cropped and turned.

import { cut, wholeOf } from "../pictures/cutting.js";
import { areaOf, movedBox } from "../pictures/geometry.js";
import { postForJson } from "../server.js";

const MOST_PIXELS = 12_000_000; // iPhones paint no canvas of more than 16 million

/** Resolves to the blocks of that view, with their boxes and `turned` taken back to the file's own page. */
export async function readView(picture, pageNumber, { crop, turn }, signal) {
  const box = crop ?? wholeOf(picture);
  const scale = Math.min(picture.image.width / picture.width, Math.sqrt(MOST_PIXELS / areaOf(box)));
  const { canvas, matrix } = cut(picture, box, turn, scale);
  const file = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
  const { blocks } = await postForJson("read", file, signal);

  const back = matrix.inverse();
  const onPage = (item) => ({ ...item, box: movedBox(back, item.box) });
  return blocks.map((block) => ({
    ...onPage(block),
    page: pageNumber,
    turned: (block.turned + turn) % 360,
    rows: block.rows.map((row) => row.map(onPage)),
  }));
}
