// Answers a PDF with its number of pages, and a page's number with a PDF of that page. Null means that it cannot.

import { PDFArray, PDFDict, PDFDocument, PDFName, ParseSpeeds, decodePDFRawStream } from "../vendor/pdf-lib.js";

const LARGEST_WHOLE = 20_000_000; // bytes; a request may have 25 MB
const named = PDFName.of;
let source;

async function open(file) {
  const options = { password: "", parseSpeed: ParseSpeeds.Fastest, updateMetadata: false };
  source = await PDFDocument.load(await file.arrayBuffer(), options);
  const count = source.getPageCount();
  const isSound = count === source.catalog.Pages().Count().asNumber();
  // Only the whole document tells the server what its filled-in fields look like, and which page is damaged.
  const isBetterWhole = count === 1 || !isSound || source.catalog.has(named("AcroForm"));
  return isBetterWhole && file.size <= LARGEST_WHOLE ? null : count;
}

/** Some scanners list all pages' pictures as each page's resources, and each copy would bring them all along. */
function dropUnusedPictures(node) {
  const pictures = node.Resources()?.lookupMaybe(named("XObject"), PDFDict);
  if (!pictures || pictures.keys().length < 2) return;
  const contents = node.Contents();
  const streams = contents instanceof PDFArray ? contents.asArray() : [contents];
  const decoded = streams.map((each) => decodePDFRawStream(source.context.lookup(each)).decode());
  const names = new Set(decoded.flatMap((bytes) => new TextDecoder().decode(bytes).match(/\/[^\s/<>()[\]%]+/g) ?? []));
  const used = pictures.entries().filter(([name]) => names.has(name.asString()));
  // A nested drawing may name more of them.
  if (used.some(([, each]) => source.context.lookup(each).dict.get(named("Subtype")) !== named("Image"))) return;
  const resources = node.Resources().clone();
  resources.set(named("XObject"), PDFDict.fromMapWithContext(new Map(used), source.context));
  node.set(named("Resources"), resources);
}

async function copyOf(number) {
  const { node } = source.getPage(number - 1);
  if (node.Contents()) dropUnusedPictures(node);
  const single = await PDFDocument.create();
  single.addPage((await single.copyPages(source, [number - 1]))[0]);
  return new Blob([await single.save({ useObjectStreams: false })]);
}

addEventListener("message", async ({ data }) => {
  postMessage(await (data instanceof Blob ? open(data) : copyOf(data)).catch(() => null));
});
