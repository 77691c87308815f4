// Requests to the service. Whatever goes wrong becomes an error with a sentence for the visitor.

/** Posts a file as it is, or anything else as JSON. */
export async function post(url, content, signal) {
  const isFile = content instanceof Blob;
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? content : JSON.stringify(content),
    signal,
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `The server answered with status ${response.status}.`);
}
