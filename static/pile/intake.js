// Turns chosen files into a pile's pages.

import { pagesOfPdf } from "../pictures/pdf.js";
import { addFile } from "./files.js";
import { newPage, withServersReading } from "./page.js";

const naturally = new Intl.Collator(undefined, { numeric: true }).compare; // page2 before page10

/** A file from a folder is known by its path. */
export const nameOf = (file) => file.path || file.webkitRelativePath || file.name;

function stored(pile, file) {
  const fileId = pile.newKey();
  addFile(fileId, file);
  return fileId;
}

/** For a file that has been read already. A page that the reply names as an error is left to say so by itself. */
export function addPages(pile, file, count, { blocks, errors = [] }) {
  const facts = { fileId: stored(pile, file), name: nameOf(file), order: 0, count };
  const pages = Array.from({ length: count }, (_, place) => {
    const [number, isOwn] = [place + 1, ({ page }) => page === place + 1];
    const page = newPage({ id: pile.newKey(), number, index: number, ...facts });
    return errors?.some(isOwn) ? page : { ...withServersReading(page, blocks.filter(isOwn)), stamp: "" };
  });
  pile.set({ pages });
}

/** A page with no `count` stands for a whole file, until reading finds out how many it has. */
export async function addFiles(pile, files) {
  const first = Math.max(pile.about.fileCount ?? 0, ...pile.pages.map((page) => page.order + 1));
  pile.set({ about: { fileCount: first + files.length, passing: false } });
  for (const [place, file] of files.toSorted((a, b) => naturally(nameOf(a), nameOf(b))).entries()) {
    for await (const { part, number = 1, count } of pagesOfPdf(file)) {
      const facts = { fileId: stored(pile, part), name: nameOf(file), order: first + place, number, count };
      pile.set({ pages: [newPage({ id: pile.newKey(), ...facts })] });
    }
  }
}

/** The folder's name, or the first file's. */
export function nameFor(files) {
  const [first = "Pile"] = files.map(nameOf).sort(naturally);
  if (first.includes("/")) return first.split("/")[0];
  return files.length > 1 ? `${first} and ${files.length - 1} more` : first;
}
