// The page's request as a command for a POSIX shell.

const LONGEST_ARGUMENT = 100_000; // characters; Linux starts no program with one of over 128 KiB

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Every point is kept as it is: on a hard drawing, the smallest change can tip the answer. */
export function curlCommand({ strokes, file }) {
  const [type, body] = file
    ? ["application/octet-stream", `@./${file.name}`]
    : ["application/json", JSON.stringify({ strokes })];
  const command = `curl ${quoted(new URL("read", location.href).href)} -H 'Content-Type: ${type}' --data-binary`;
  return body.length > LONGEST_ARGUMENT ? `${command} @- <<'END'\n${body}\nEND\n` : `${command} ${quoted(body)}`;
}
