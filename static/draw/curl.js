// The page's request as a command for a POSIX shell.

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function curlCommand({ strokes, file }) {
  const [type, body] = file
    ? ["application/octet-stream", `@./${file.name}`]
    : ["application/json", JSON.stringify({ strokes })];
  const url = new URL("read", location.href).href;
  return `curl ${quoted(url)} -H 'Content-Type: ${type}' --data-binary ${quoted(body)}`;
}
