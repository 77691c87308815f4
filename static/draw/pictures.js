// Pictures that are chosen, photographed, dropped or pasted.

import { $ } from "../dom.js";

const PREVIEW_SIDE = 1600; // undo keeps every preview, and a whole photo takes 50 MB

/** The picture's size after EXIF rotation, and a preview. Null for formats that only the server reads. */
async function decoded(file) {
  try {
    const whole = await createImageBitmap(file);
    const { width, height } = whole;
    const resizeWidth = Math.ceil(width * Math.min(1, PREVIEW_SIDE / Math.max(width, height)));
    const preview = await createImageBitmap(whole, { resizeWidth, resizeQuality: "high" });
    whole.close();
    return { width, height, preview };
  } catch {
    return null;
  }
}

export function onPicture(use) {
  const take = async ([file]) => file && use({ file, picture: await decoded(file) });

  for (const [button, chooser] of [[$("#choose"), $("#picture")], [$("#photograph"), $("#camera")]]) {
    button.onclick = () => chooser.click();
    chooser.onchange = () => {
      take(chooser.files);
      chooser.value = ""; // so that the same file can be chosen again
    };
  }

  addEventListener("paste", (event) => take(event.clipboardData.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault(); // or the browser would leave the page to show the file
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
}
