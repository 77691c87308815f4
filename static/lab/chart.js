// Draws error curves into an SVG, in screen pixels so that its labels keep their size.

import { svg } from "../dom.js";

const MARGIN = { left: 42, right: 14, top: 14, bottom: 28 };
const LEAST_ERROR = 1e-6; // the floor of the logarithmic axis

const tidy = (number) => Number(number.toPrecision(6));
const count = (length) => Array.from({ length }, (_, index) => index);

/** Round ticks from 0 to at least `most`, and each value's share of the way. */
function linearAxis(most, steps) {
  const power = 10 ** Math.floor(Math.log10(most / steps));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size * steps >= most);
  const ticks = count(Math.ceil(most / step) + 1).map((index) => tidy(index * step));
  return { ticks, share: (value) => value / ticks.at(-1) };
}

function logAxis(least, most) {
  const log = (value) => Math.log10(Math.max(value, LEAST_ERROR));
  const low = Math.floor(log(least));
  const decades = Math.max(Math.ceil(log(most)) - low, 1);
  const ticks = count(decades + 1).map((index) => tidy(10 ** (low + index)));
  return { ticks, share: (value) => (log(value) - low) / decades };
}

/** Each curve is a list of errors, the first after epoch 1. */
export function drawChart(chart, curves, logarithmic) {
  const { width, height } = chart.getBoundingClientRect();
  const errors = curves.some((curve) => curve.length) ? curves.flat() : [0.05, 0.5];
  const [least, most] = [Math.min(...errors), Math.max(...errors, LEAST_ERROR)];
  const across = linearAxis(Math.max(10, ...curves.map((curve) => curve.length)), width < 500 ? 4 : 10);
  const up = logarithmic ? logAxis(least, most) : linearAxis(most, height < 140 ? 3 : 6);
  const x = (epoch) => MARGIN.left + across.share(epoch) * (width - MARGIN.left - MARGIN.right);
  const y = (error) => height - MARGIN.bottom - up.share(error) * (height - MARGIN.top - MARGIN.bottom);

  function series(curve, index) {
    if (!curve.length) return "";
    const points = curve.map((error, epoch) => `${x(epoch + 1)},${y(error)}`).join(" ");
    const tip = svg("circle", { class: "tip", cx: x(curve.length), cy: y(curve.at(-1)), r: 3.5 });
    return svg("g", { class: `series-${index}` }, svg("polyline", { class: "curve", points }), tip);
  }

  chart.replaceChildren(
    ...up.ticks.flatMap((tick) => [
      svg("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: MARGIN.left - 8, y: y(tick) + 4, "text-anchor": "end" }, tick),
    ]),
    ...across.ticks.map((tick) => svg("text", { x: x(tick), y: height - 8, "text-anchor": "middle" }, tick)),
    ...curves.map(series),
  );
}
