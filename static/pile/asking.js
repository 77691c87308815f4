// What a pile asks of the server. Once it has learned, its own model goes along with each question.

import { cut, jpegOf, wholeOf } from "../pictures/cutting.js";
import { areaOf, movedBox } from "../pictures/geometry.js";
import { postForJson } from "../server.js";
import { loadFile } from "./files.js";
import { formFile } from "./form.js";

const MOST_PIXELS = 12_000_000; // iPhones paint no canvas of more than 16 million

export function multipart(parts) {
  const body = new FormData();
  for (const [name, part] of Object.entries(parts)) if (part) body.append(name, part);
  return body;
}

/** Resolves to a reading, or with a form to its records. */
export async function askToRead(file, { form, learned }, signal, query = "") {
  if (!form && !learned) return postForJson(`read${query}`, file, signal);
  const weights = learned && (await loadFile(learned.id));
  const body = multipart({ file, form: form && formFile(form), weights });
  return postForJson(`${learned ? "lab/pile/read" : "read/form"}${query}`, body, signal);
}

/** A view of a picture as a file, and the matrix from the picture's coordinates to the file's. */
export async function fileOfView(picture, { crop, turn }) {
  const box = crop ?? wholeOf(picture);
  const scale = Math.min(picture.image.width / picture.width, Math.sqrt(MOST_PIXELS / areaOf(box)));
  const { canvas, matrix } = cut(picture, box, turn, scale);
  return { file: await jpegOf(canvas), matrix };
}

/** Resolves to the blocks of that view, with their boxes and `turned` taken back to the page. The turn is obeyed. */
export async function readView(picture, view, { learned }, signal) {
  const { file, matrix } = await fileOfView(picture, view);
  const { blocks } = await askToRead(file, { learned }, signal, "?turned=0");
  const back = matrix.inverse();
  const onPage = (item) => ({ ...item, box: movedBox(back, item.box) });
  return blocks.map((block) => ({
    ...onPage(block),
    turned: view.turn,
    rows: block.rows.map((row) => row.map(onPage)),
  }));
}
