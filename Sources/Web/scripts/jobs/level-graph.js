// A water source's level over time: what was measured, what is forecast, and the bands.

import { boxAround, distinct } from "../basics.js";
import { core } from "../core.js";
import { drawn, el, warning } from "../dom.js";
import { spoken } from "../mark-panel.js";
import { live } from "../panel.js";
import { feedWarnings } from "../status.js";
import { followToggle } from "./push.js";

/** In the graph's own pixels. */
const GRAPH = { width: 360, height: 170, left: 46, right: 6, top: 8, bottom: 22 };

/** @param {Mark} mark */
export const levelParts = (mark) => [
  live(
    () => feedWarnings(mark.kind),
    (texts) => texts.map(warning),
  ),
  live(
    () => core.ask("levels", mark.id),
    (levels) =>
      levels
        .filter(({ past, forecast }) => past.length + forecast.length > 1)
        .flatMap((level) => [
          el("h3", {}, spoken(level.name), level.unit && el("span", { className: "unit" }, `, in ${level.unit}`)),
          levelGraph(level),
          level.outlook && el("p", {}, `${level.outlook} (dashed)`),
        ]),
  ),
  followToggle(mark),
];

/** @param {Level} level */
function levelGraph({ name, past, forecast, bands }) {
  const [start, lowest, end, highest] = boxAround([...past, ...forecast]);
  const slack = (highest - lowest) * 0.15 || 1;
  const [floor, ceiling] = [lowest - slack, highest + slack];
  const [right, bottom] = [GRAPH.width - GRAPH.right, GRAPH.height - GRAPH.bottom];
  const x = (/** @type {number} */ time) => GRAPH.left + ((time - start) / (end - start || 1)) * (right - GRAPH.left);
  const y = (/** @type {number} */ value) =>
    bottom - ((Math.max(floor, Math.min(ceiling, value)) - floor) / (ceiling - floor)) * (bottom - GRAPH.top);
  /** @param {string} text @param {number} across @param {number} down */
  const label = (text, across, down, anchor = "start") =>
    drawn("text", { x: across, y: down, "text-anchor": anchor }, text);
  /** @param {Point[]} samples @param {string} className */
  const line = (samples, className) =>
    drawn("polyline", { class: className, points: samples.map(([time, value]) => [x(time), y(value)]).join(" ") });
  const stripes = bands.flatMap((band, i) => {
    const [top, foot] = [y(bands[i + 1] ? bands[i + 1].from : ceiling), y(i === 0 ? floor : band.from)];
    const stripe = drawn("rect", {
      x: GRAPH.left,
      y: top,
      width: right - GRAPH.left,
      height: foot - top,
      fill: band.color || "#888",
    });
    return foot > top ? [stripe, foot - top > 12 && label(band.name, GRAPH.left + 4, top + 12)] : [];
  });
  const day = (/** @type {number} */ time) =>
    new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const [latestTime, latest] = past[past.length - 1];
  return drawn(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${GRAPH.width} ${GRAPH.height}`,
      role: "img",
      "aria-label": `${name} from ${lowest} to ${highest}, ${day(start)} to ${day(end)}`,
    },
    ...stripes,
    drawn("path", { class: "axes", d: `M${GRAPH.left} ${GRAPH.top}V${bottom}H${right}` }),
    ...distinct([lowest, highest]).map((value) => label(String(value), GRAPH.left - 4, y(value) + 4, "end")),
    label(day(start), GRAPH.left, GRAPH.height - 5),
    label(day(end), right, GRAPH.height - 5, "end"),
    line(past, "measured"),
    line(forecast.length > 0 ? [[latestTime, latest], ...forecast] : [], "forecast"),
    drawn("circle", { cx: x(latestTime), cy: y(latest), r: 4 }),
  );
}
