// A line chart of one measure as the work goes on.

import { h, svg } from "../shell/dom.js";
import { number } from "../shell/format.js";

const [WIDTH, HEIGHT] = [560, 210];
const [LEFT, RIGHT, TOP, BOTTOM] = [62, WIDTH - 14, 8, HEIGHT - 36];
const TICKS = 5;

/**
 * The smallest round step that covers `extent` in `TICKS` steps.
 * @param {number} least
 */
function roundStep(extent, least) {
  const rough = Math.max(extent / TICKS, least);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  return [1, 2, 5, 10].map((it) => it * magnitude).find((step) => step >= rough);
}

/** `points` are [segments so far, value]. `least` is the finest step that `format` can show. */
export function lineChart({ title, meaning, points, format, least }) {
  const caption = h("figcaption", {}, h("h2", {}, title), h("p.hint", {}, meaning));
  const figure = (content) => h("figure.sheet.chart", {}, caption, content);
  if (!points.length) return figure(h("p.empty", {}, "Not recorded."));

  const last = points.at(-1)[0];
  const xStep = roundStep(last, 1);
  const highest = Math.max(least, ...points.map(([, value]) => value));
  const yStep = roundStep(highest, least);
  const top = Math.ceil(highest / yStep) * yStep;
  const x = (segments) => LEFT + ((RIGHT - LEFT) * segments) / last;
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const label = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);

  const ticks = (step, end) =>
    Array.from({ length: Math.floor(end / step + 1e-9) + 1 }, (_, n) => n * step);
  const axes = [
    ticks(yStep, top).map((value) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
      label(format(value), LEFT - 8, y(value) + 4, "end"),
    ]),
    ticks(xStep, last).map((segments) =>
      label(number(segments), x(segments), BOTTOM + 16, "middle"),
    ),
  ];
  const line = points.map(([segments, value]) => `${x(segments)},${y(value)}`).join(" ");
  const dot = ([segments, value]) =>
    svg(
      "circle",
      { cx: x(segments), cy: y(value), r: 3 },
      svg("title", {}, `${format(value)} up to segment ${number(segments)}`),
    );
  const [from, to] = [points[0], points.at(-1)].map(([, value]) => format(value));
  const summary = `${title}: from ${from} at first to ${to} at last`;
  const plot = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    axes,
    label("segments confirmed", (LEFT + RIGHT) / 2, HEIGHT - 3, "middle"),
    svg("polygon", { points: `${x(points[0][0])},${BOTTOM} ${line} ${RIGHT},${BOTTOM}` }),
    svg("polyline", { points: line }),
    points.map(dot),
  );
  return figure(plot);
}
