// Files that are chosen, photographed, dropped or pasted.

import { $ } from "../dom.js";
import { notify } from "../notice.js";

const isTyping = ({ target }) => target.matches?.("input[type=text]");

export function onFile(use) {
  function take(files, whenNone = "") {
    if (files.length) use(files[0]);
    const several = `Only ${files[0]?.name} is read. Choose one file at a time, or join the pages in a PDF.`;
    notify([whenNone, ""][files.length] ?? several);
  }

  for (const button of document.querySelectorAll("[data-chooser]")) {
    const chooser = $(`#${button.dataset.chooser}`);
    button.onclick = () => chooser.click();
    chooser.onchange = () => {
      take(chooser.files);
      chooser.value = ""; // so that the same file can be chosen again
    };
  }

  addEventListener("paste", (event) => {
    // Spreadsheets put a picture of the copied cells beside their text.
    if (isTyping(event) && event.clipboardData.types.includes("text/plain")) return;
    take(event.clipboardData.files, "That was not a picture. Copy the picture itself, not its name or address.");
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault(); // or the browser would leave the page to show the file
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files, "That was not a file. Save the picture, then drop it here.");
    });
  }
}
