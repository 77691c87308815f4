// A form's checks, such as `total = a + 2 * "second part"`: parsed, and worked out as the server does.

import { ZERO, decimal, negated, product, rounded, sum, written } from "./decimals.js";

const TOKEN = /"(?:[^"]|"")*"|[<>=]=?|[^\s"<>=+*/()-]+|\S/gu;
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;
const RELATIONS = { "=": (gap) => gap === 0n, "<=": (gap) => gap <= 0n, ">=": (gap) => gap >= 0n };
const OPERATIONS = { "+": sum, "-": (one, other) => sum(one, negated(other)), "*": product };

export const inCheck = (name) => (IDENTIFIER.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
const nameIn = (token) => (IDENTIFIER.test(token) ? token : token.match(/^"(.*)"$/s)?.[1].replaceAll('""', '"'));
export const withRenamed = (check, from, to) =>
  check.replace(TOKEN, (token) => (nameIn(token) === from ? inCheck(to) : token));

/** Gives { left, relation, right, names }. A side is { names, worth }, and `worth` takes the values by name. */
export function parseCheck(check) {
  const tokens = check.match(TOKEN) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const expected = (what) => new Error(`${what} is missing ${tokens.length ? `before ${tokens[0]}` : "at the end"}.`);
  const multiplies = tokens.includes("*");
  let names = [];

  function factor() {
    if (take("-")) {
      const inner = factor();
      return (values) => negated(inner(values));
    }
    if (take("(")) {
      const inner = expression();
      if (!take(")")) throw expected("A closing bracket");
      return inner;
    }
    const [token = ""] = tokens;
    const name = nameIn(token);
    if (name === undefined && !/^\d+(\.\d+)?$/.test(token)) throw expected("A field or a number");
    tokens.shift();
    if (name === undefined) return () => decimal(token);
    names.push(name);
    return (values) => values.get(name) ?? ZERO;
  }

  function chain(part, ...signs) {
    let worth = part();
    for (let sign; (sign = take(...signs));) {
      const [left, right, operation] = [worth, part(), OPERATIONS[sign]];
      worth = (values) => operation(left(values), right(values));
    }
    return worth;
  }

  const expression = () => chain(() => chain(factor, "*"), "+", "-");

  function side() {
    names = [];
    return { worth: expression(), names };
  }

  const left = side();
  const relation = take(...Object.keys(RELATIONS));
  if (!relation) throw expected("One of =, <= and >=");
  const right = side();
  if (tokens.length) throw expected("One of +, - and *");
  return { left, relation, right, multiplies, names: [...new Set([...left.names, ...right.names])] };
}

/** Gives { holds, left, right }, or null if the check is skipped. `values` maps names as `valueOf` gives them. */
export function workOut({ left, relation, right, names, multiplies }, values) {
  const isEmpty = (side) => side.names.length > 0 && side.names.every((name) => values.get(name) === null);
  if (names.some((name) => values.get(name) === undefined) || isEmpty(left) || isEmpty(right)) return null;
  const places = Math.max(0, ...names.map((name) => values.get(name)?.places ?? 0));
  // A product has more places than its writer kept.
  const [one, other] = [left, right].map(({ worth }) => (multiplies ? rounded(worth(values), places) : worth(values)));
  return { holds: RELATIONS[relation](sum(one, negated(other)).units), left: written(one), right: written(other) };
}
