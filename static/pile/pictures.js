// The pictures of a pile's pages. A decoded photo takes some 50 MB, so only the last few are kept.

import { pictureOf } from "../pictures/pages.js";
import { loadFile } from "./files.js";

const MOST_PICTURES = 3;
const pictures = new Map(); // promises by page, the least lately used first

/** Draw from the picture at once: after the next `await` it may have been let go. */
export function pictureOfPage({ fileId, index }) {
  const key = `${fileId} ${index}`;
  const picture = pictures.get(key) ?? loadFile(fileId).then((file) => pictureOf(file, index));
  pictures.delete(key);
  pictures.set(key, picture);
  picture.catch(() => pictures.delete(key));
  if (pictures.size > MOST_PICTURES) {
    const [[oldest, unwanted]] = pictures;
    pictures.delete(oldest);
    unwanted.then(
      ({ image }) => setTimeout(() => image.close()),
      () => undefined,
    );
  }
  return picture;
}
