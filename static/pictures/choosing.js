// Files that are chosen, photographed, dropped or pasted, and the files in folders.

import { $ } from "../dom.js";
import { notify } from "../notice.js";

// A folder also holds notes and hidden files. A file that is chosen by itself is always tried.
const WANTED_IN_FOLDER = /^(?!\.)(.*\.(pdf|png|jpe?g|jfif|webp|gif|bmp|tiff?|hei[cf]|avif)|form\.json)$/i;

const isTyping = ({ target }) => target.matches?.("input[type=text]");
const promised = (call) => new Promise(call);

/** Each file gains its `path`. */
async function filesIn(folder) {
  const [reader, files] = [folder.createReader(), []];
  for (let lot; (lot = await promised(reader.readEntries.bind(reader))).length;) {
    for (const entry of lot) {
      if (entry.isDirectory && !entry.name.startsWith(".")) files.push(...(await filesIn(entry)));
      else if (WANTED_IN_FOLDER.test(entry.name)) {
        const file = await promised(entry.file.bind(entry)).catch(() => new File([], entry.name));
        files.push(Object.assign(file, { path: entry.fullPath.slice(1) }));
      }
    }
  }
  return files;
}

async function dropped({ items }) {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

export function onFiles(use) {
  function take(files, whenNone) {
    notify(files.length ? "" : whenNone);
    if (files.length) use([...files]);
  }

  for (const button of document.querySelectorAll("[data-chooser]")) {
    const chooser = $(`#${button.dataset.chooser}`);
    button.onclick = () => chooser.click();
    chooser.onchange = () => {
      const files = [...chooser.files].filter((file) => !chooser.webkitdirectory || WANTED_IN_FOLDER.test(file.name));
      take(files, chooser.webkitdirectory ? "That folder holds no pictures or PDFs." : "");
      chooser.value = ""; // so that the same file can be chosen again
    };
  }

  addEventListener("paste", (event) => {
    // Spreadsheets put a picture of the copied cells beside their text.
    if (isTyping(event) && event.clipboardData.types.includes("text/plain")) return;
    take(event.clipboardData.files, "That was not a picture. Copy the picture itself, not its name or address.");
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, async (event) => {
      event.preventDefault(); // or the browser would leave the page to show the file
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop")
        take(await dropped(event.dataTransfer), "That held no file. Save the picture, then drop it here.");
    });
  }
}
