// The charts, as SVG. Each shape has a colour for a saved file, which the page's style replaces.

const INKS = { estimate: "#17603e", exact: "#b3470b", axis: "#5c5a53" };

/** @typedef {{ width: number, height: number, type: number }} Size In pixels. */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {keyof typeof INKS} ink @param {Element[]} shapes */
const inked = (ink, ...shapes) =>
  shape("g", { class: ink, color: INKS[ink], fill: "currentColor" }, ...shapes);

/** @param {number[][]} points */
const line = (points, more = {}) =>
  shape("polyline", { points: points.join(" "), fill: "none", stroke: "currentColor", ...more });

/** @param {string} text @param {number} x @param {number} y */
const label = (text, x, y, anchor = "middle") =>
  shape("text", { x, y, dy: ".35em", "text-anchor": anchor }, text);

/** @param {number} low @param {number} high @param {number} from @param {number} to */
const scale = (low, high, from, to) => (/** @type {number} */ value) =>
  from + ((to - from) * (value - low)) / (high - low || 1);

/** @param {number} value @param {boolean} isShare */
const tickText = (value, isShare) =>
  value.toLocaleString("en", {
    style: isShare ? "percent" : "decimal",
    maximumSignificantDigits: 8,
    notation: Math.abs(value) < 1e6 ? "standard" : "compact",
  });

/** @param {Size} size @param {string} about @param {Element[]} parts */
const chart = ({ width, height, type }, about, ...parts) =>
  shape(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": about,
      "font-family": "system-ui, sans-serif",
      "font-size": type,
    },
    ...parts,
  );

/** The upright axis, at round numbers. @param {Size} size @param {number} low @param {number} high @param {boolean} isShare */
function frame({ width, height, type }, low, high, isShare) {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const pace =
    [1, 2, 5, 10]
      .map((each) => each * 10 ** Math.floor(Math.log10(rough)))
      .find((each) => each >= rough) ?? rough;
  const first = Math.floor(low / pace);
  const ticks = Array.from(
    { length: Math.max(2, Math.ceil(high / pace) - first + 1) },
    (_, n) => (first + n) * pace,
  );
  const left =
    type * (0.8 + 0.62 * Math.max(...ticks.map((tick) => tickText(tick, isShare).length)));
  const [right, top, bottom] = [width - 1.6 * type, 2.2 * type, height - 3.2 * type];
  const y = scale(ticks[0], ticks.at(-1) ?? 0, bottom, top);
  const rules = ticks.flatMap((tick) => [
    line(
      [
        [left, y(tick)],
        [right, y(tick)],
      ],
      { opacity: 0.25 },
    ),
    label(tickText(tick, isShare), left - type / 2, y(tick), "end"),
  ]);
  return { left, right, top, bottom, y, axis: inked("axis", ...rules) };
}

/** @param {Run} run @param {Size} size */
export function settlingChart({ trail: whole, figures: { lead, games, goal }, exact }, size) {
  const trail = whole.filter(
    (point) => point[0] >= Math.min(100, games / 100, whole[whole.length - 1][0]),
  );
  const truth = exact?.value == null ? [] : [exact.value];
  // The first intervals are too wide to show whole.
  const seen = [
    ...truth,
    ...trail.slice(Math.floor(trail.length / 4)).flatMap((point) => point.slice(1)),
  ];
  const { left, right, top, bottom, y, axis } = frame(
    size,
    Math.min(...seen),
    Math.max(...seen),
    lead.isShare,
  );
  const [least, most] = [Math.log10(Math.min(trail[0][0], goal / 10)), Math.log10(goal)];
  const x = scale(least, most, left, right);
  const along = (/** @type {number} */ part) =>
    trail.map((point) => [x(Math.log10(point[0])), y(point[part])]);
  const powers = Array.from({ length: 16 }, (_, power) => power).filter(
    (power) => least <= power && power <= most,
  );
  const fewer = Math.ceil((powers.length * 3 * size.type) / (right - left));
  const [cx, cy] = along(1).at(-1) ?? [];
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return chart(
    size,
    `${lead.name} against the games played. It ends at ${lead.text}.`,
    axis,
    inked(
      "axis",
      ...powers
        .filter((power) => power % fewer === 0)
        .map((power) =>
          label(
            (10 ** power).toLocaleString("en", { notation: "compact" }),
            x(power),
            bottom + size.type,
          ),
        ),
      label("Games played", (left + right) / 2, bottom + 2.4 * size.type),
    ),
    inked(
      "estimate",
      label("▬ estimate, 95% interval", left, 0.7 * size.type, "start"),
      shape(
        "svg", // It cuts off whatever lies outside.
        { ...box, viewBox: Object.values(box).join(" ") },
        shape("polygon", { points: [...along(2), ...along(3).reverse()].join(" "), opacity: 0.22 }),
        line(along(1), { "stroke-width": size.type / 6, "stroke-linejoin": "round" }),
      ),
      shape("circle", { cx, cy, r: size.type / 3.5 }),
    ),
    ...truth.map((value) =>
      inked(
        "exact",
        line(
          [
            [left, y(value)],
            [right, y(value)],
          ],
          { "stroke-width": size.type / 8, "stroke-dasharray": size.type / 2 },
        ),
        label("- - exact", right, 0.7 * size.type, "end"),
      ),
    ),
  );
}

/** @param {Histogram} histogram @param {number[]} exact A share for each bar, or none. @param {Size} size */
export function histogramChart({ name, summary, bars, areRanges }, exact, size) {
  const { left, right, bottom, y, axis } = frame(
    size,
    0,
    Math.max(0, ...exact, ...bars.map((bar) => bar.share)),
    true,
  );
  const width = (right - left) / bars.length;
  const middle = (/** @type {number} */ place) => left + (place + 0.5) * width;
  // A range is marked by its start, at its bar's left edge.
  const names = bars.map((bar) => bar.label.replace(/ to .*/, "").slice(0, 14));
  const fewer = Math.ceil(
    (size.type * (0.6 + 0.6 * Math.max(...names.map((each) => each.length)))) / width,
  );
  const thick = Math.min(0.86 * width, 6 * size.type);
  return chart(
    size,
    `${name}: the share of games with each value. ${summary}`,
    axis,
    inked(
      "axis",
      ...names
        .map((each, place) =>
          label(each, middle(areRanges ? place - 0.5 : place), bottom + size.type),
        )
        .filter((_, place) => place % fewer === 0),
      label(name, (left + right) / 2, bottom + 2.4 * size.type),
    ),
    inked(
      "estimate",
      label("■ share of games", left, 0.7 * size.type, "start"),
      ...bars.map(({ share, text, label: value }, place) =>
        shape(
          "rect",
          {
            x: middle(place) - thick / 2,
            y: y(share),
            width: thick,
            height: bottom - y(share),
            opacity: 0.8,
          },
          shape("title", {}, `${value}: ${text}`),
        ),
      ),
    ),
    inked(
      "exact",
      label(exact.length ? "● exact" : "", right, 0.7 * size.type, "end"),
      ...exact.map((share, place) =>
        shape("circle", { cx: middle(place), cy: y(share), r: size.type / 4.5 }),
      ),
    ),
  );
}

/** One run's interval, on a scale that it shares with others. @param {Lead} lead @param {Lead[]} all */
export function intervalChart(lead, all) {
  const ends = all
    .flatMap((each) => [each.low, each.value, each.high])
    .filter((end) => end !== null);
  const x = (/** @type {number | null} */ value) =>
    `${scale(Math.min(...ends), Math.max(...ends), 5, 95)(value ?? lead.value ?? 0)}%`;
  const level = { y1: "50%", y2: "50%", stroke: "currentColor" };
  return shape(
    "svg",
    { "aria-hidden": "true", visibility: lead.value === null ? "hidden" : "visible" },
    inked("axis", shape("line", { ...level, x1: 0, x2: "100%", opacity: 0.3 })),
    inked(
      "estimate",
      shape("line", { ...level, x1: x(lead.low), x2: x(lead.high), "stroke-width": ".2em" }),
      shape("circle", { cx: x(lead.value), cy: "50%", r: ".3em" }),
    ),
  );
}

/** A file that stands alone: on white, under a title. @param {(size: Size) => Element} draw @param {string[]} title */
export function asFile(draw, title) {
  const size = { width: 800, height: 420, type: 15 };
  const drawn = draw(size);
  drawn.setAttribute("y", "64");
  const lines = title.map((text, row) => label(text, 16, 20 + 24 * row, "start"));
  const page = chart(
    { ...size, height: 490 },
    title[0],
    shape("rect", { width: "100%", height: "100%", fill: "#fff" }),
    ...lines,
    drawn,
  );
  return new XMLSerializer().serializeToString(page);
}
