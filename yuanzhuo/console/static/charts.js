// Charts that stretch to their card. Labels are ordinary text, so they keep their size.
import { h, svg } from "./dom.js";
import { locale } from "./language.js";

const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** Round marks that enclose the values. */
function scale(low, high, smallest = 0) {
  const rough = Math.max((high - low || Math.abs(high) || 1) / 3, smallest);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((each) => each * unit >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  const marks = Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
  return { marks, y: (value) => 1 - (value - marks[0]) / (count * step) };
}

function frame(label, { marks, y }, format, ends, shapes) {
  const grid = marks.map((mark) => [
    svg("line.rule", { x1: 0, x2: "100%", y1: percent(y(mark)), y2: percent(y(mark)) }),
    svg("text", { x: -8, y: percent(y(mark)), dy: 4 }, format(mark)),
  ]);
  return h("div.chart", svg("svg", { role: "img", "aria-label": label }, grid, shapes),
    h("div.spread.muted.fine", ends.map((each) => h("span", each))));
}

/** Each column is {label, title, parts}, and its parts are stacked. */
export function bars(label, columns) {
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const axis = scale(0, Math.max(3, ...columns.map(({ parts }) => sum(parts))), 1);
  const shapes = columns.map(({ title, parts }, index) => parts.map((value, layer) =>
    svg(`rect.series${layer}`, {
      x: percent((index + 0.2) / columns.length),
      width: percent(0.6 / columns.length),
      y: percent(axis.y(sum(parts.slice(0, layer + 1)))),
      height: percent(1 - axis.y(value)),
    }, svg("title", title))));
  const format = new Intl.NumberFormat(locale, { notation: "compact" }).format;
  return frame(label, axis, format, [columns[0].label, columns.at(-1).label], shapes);
}

/** Points are {end, when, value, text}, oldest first, and are spaced by their dates. */
export function line(label, points, isRate) {
  const values = points.map(({ value }) => value);
  const axis = scale(Math.min(...values), Math.max(...values));
  const [first, last] = [points[0], points.at(-1)].map(({ end }) => Date.parse(end));
  const places = points.map(({ end, value }) =>
    [percent(0.02 + (0.96 * (Date.parse(end) - first)) / (last - first || 1)), percent(axis.y(value))]);
  const shapes = [
    places.slice(1).map(([x2, y2], index) => svg("line.trend", { x1: places[index][0], y1: places[index][1], x2, y2 })),
    places.map(([cx, cy], index) => svg("circle.series0", { cx, cy, r: places.length > 16 ? 2 : 3.5 },
      svg("title", `${points[index].when}  ${points[index].text}`))),
  ];
  const { format } = new Intl.NumberFormat(locale, { style: isRate ? "percent" : "decimal", maximumFractionDigits: 4 });
  return frame(label, axis, format, [points[0].when, points.at(-1).when], shapes);
}
