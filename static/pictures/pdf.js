// Splits a PDF into files of one page each, so that no request is large and checking can start at once.

export async function isPdf(file) {
  return (
    await file
      .slice(0, 1024)
      .text()
      .catch(() => "")
  ).includes("%PDF-");
}

/** Yields { part, number, count }. Any other file, and a PDF that cannot be split, is one part with no count. */
export async function* pagesOfPdf(file) {
  if (await isPdf(file)) {
    const worker = new Worker(new URL("pdf-worker.js", import.meta.url), { type: "module" });
    const ask = (question) =>
      new Promise((resolve) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = () => resolve(null);
        worker.postMessage(question);
      });
    try {
      const count = await ask(file);
      for (let number = 1; number <= count; number++) {
        // A page that cannot be copied is an empty file, which the server refuses under that page's name.
        yield { part: new File([(await ask(number)) ?? ""], file.name), number, count };
      }
      if (count) return;
    } finally {
      worker.terminate();
    }
  }
  yield { part: file };
}
