// Requests to the service. Whatever goes wrong becomes an error with a sentence for the visitor.

// The API words these refusals for programmers.
const PLAIN_WORDS = {
  body_too_large: "This file is too large for the server. Save it at a smaller size, and choose it again.",
  busy: "The server is busy.",
  incomplete_body: "The upload did not arrive whole. Check the connection, and choose the file again.",
  needs_strokes: "This server's model reads drawings only, not pictures.",
  no_input: "This file is empty.",
  too_many_points: "This drawing is too long. Undo some strokes, or clear it.",
};
const PASSING_STATUSES = [429, 502, 503, 504];
const PROBE_PATIENCE = 3000; // milliseconds

/** A `passing` problem may go away by itself, so that asking again makes sense. */
const problem = (message, passing, code) => Object.assign(new Error(message), { passing, code });

function isReachable() {
  return fetch("healthz", { signal: AbortSignal.timeout(PROBE_PATIENCE) }).then(({ ok }) => ok, () => false);
}

async function brokenOff(error, isFile) {
  if (error.name === "AbortError") return error;
  if (error.name === "TimeoutError") return problem("The server does not answer.", true);
  // A server that refuses an upload half way hangs up, and the browser never shows us its reply.
  if (isFile && (await isReachable())) {
    return problem("The upload was broken off. The file may be too large for the server.", false);
  }
  return problem("The server cannot be reached.", true);
}

async function refusal(response, isFile) {
  const { status } = response;
  const { code, detail } = await response.json().catch(() => ({})); // a proxy's error page is not JSON
  const cause = code ?? (status === 413 ? "body_too_large" : null);
  const plain = isFile || cause !== "body_too_large" ? PLAIN_WORDS[cause] : null;
  const message = plain ?? detail ?? `The server could not answer (status ${status}).`;
  return Object.assign(problem(message, PASSING_STATUSES.includes(status), cause), { status });
}

/** Posts a file or a multipart form as it is, or anything else as JSON. */
export async function post(url, content, signal) {
  const isForm = content instanceof FormData; // the browser writes its Content-Type, with the boundary
  const isFile = isForm || content instanceof Blob;
  const response = await fetch(url, {
    method: "POST",
    headers: isForm ? {} : { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? content : JSON.stringify(content),
    signal,
  }).catch(async (error) => {
    throw await brokenOff(error, isFile);
  });
  if (response.ok) return response;
  throw await refusal(response, isFile);
}

/** Posts likewise, and resolves to the JSON of the reply. */
export async function postForJson(url, content, signal) {
  const response = await post(url, content, signal);
  return response.json().catch(() => {
    throw problem("The server's answer did not arrive whole.", true);
  });
}
