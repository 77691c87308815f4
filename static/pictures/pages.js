// A file's pages as pictures, upright and measured as the server's boxes are.

import { post } from "../server.js";

const JPEG_START = 0xffd8;
const METADATA_BYTES = 1_000_000; // at a JPEG's start, within which its XMP lies
const previews = new WeakMap(); // for each file, the server's previews by page

async function isJpeg(file) {
  return file.size > 2 && new DataView(await file.slice(0, 2).arrayBuffer()).getUint16(0) === JPEG_START;
}

/** The server obeys an orientation in XMP, and browsers do not. */
async function isTurnedByXmp(file) {
  return /tiff:Orientation(="|>)[2-8]/.test(await file.slice(0, METADATA_BYTES).text());
}

async function previewOf(file, number) {
  if (!previews.has(file)) previews.set(file, new Map());
  const known = previews.get(file);
  if (!known.has(number)) {
    const response = await post(`preview?page=${number}`, file);
    const [pages, width, height] = ["Pages", "Width", "Height"].map((name) => +response.headers.get(`X-${name}`));
    known.set(number, { jpeg: await response.blob(), pages, width, height });
  }
  return known.get(number);
}

/** Resolves to { image, width, height, pages }. The image may have fewer pixels than the page. */
export async function pictureOf(file, number = 1) {
  // Only for JPEG do all browsers agree with the server on EXIF rotation; that spares a photo a second upload.
  const agrees = (await isJpeg(file)) && !(await isTurnedByXmp(file));
  const image = agrees && (await createImageBitmap(file).catch(() => null));
  if (image) return { image, width: image.width, height: image.height, pages: 1 };
  const { jpeg, ...measures } = await previewOf(file, number);
  return { image: await createImageBitmap(jpeg), ...measures };
}

export async function pageCountOf(file) {
  return (await isJpeg(file)) ? 1 : (await previewOf(file, 1)).pages;
}
