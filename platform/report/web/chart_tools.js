// What every chart gets: two measuring cursors, and a button that saves it as SVG.
const CURSOR_NAMES = ["A", "B"];

// The value of a line at `x`, or undefined beyond its ends.
function valueAlong({data: points, stepped}, x) {
  const after = points.findIndex((point) => point.x > x);
  if (after <= 0) return x === points.at(-1)?.x ? points.at(-1).y : undefined;
  const [a, b] = [points[after - 1], points[after]];
  return stepped ? a.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

// A chart may say how to read its cursors, as `readCursors(from, to)`. Otherwise they are in the units of its axes.
function describeCursors(chart) {
  const [from, to] = chart.cursors, round = (value) => Number(value.toPrecision(4));
  if (chart.readCursors) return chart.readCursors(from, to);
  const lines = chart.data.datasets.filter((line, index) => chart.isDatasetVisible(index) && (line.showLine ?? chart.config.type === "line"));
  const at = (x, name) => {
    const values = lines.flatMap((line) => valueAlong(line, x) === undefined ? [] : `${line.label ?? ""} ${round(valueAlong(line, x))}`.trim());
    return `${name} at ${round(x)}${values.length ? ": " : ""}${values.join(", ")}.`;
  };
  return chart.cursors.map((x, index) => at(x, CURSOR_NAMES[index])).join(" ") + (to === undefined ? "" : ` Apart: ${round(Math.abs(to - from))}.`);
}

function drawCursors(chart) {
  const {ctx, chartArea: area, scales: {x}} = chart;
  ctx.save();
  ctx.font = "12px system-ui, sans-serif";
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  ctx.fillStyle = "#b3261e";
  (chart.cursors ?? []).forEach((value, index) => {
    if (value < x.min || value > x.max) return;
    ctx.fillRect(x.getPixelForValue(value), area.top, 1, area.height);
    ctx.fillText(CURSOR_NAMES[index], x.getPixelForValue(value) + 4, area.top);
  });
  ctx.restore();
}

// Draws the chart once more, and writes down what its canvas is told.
function chartAsSvg(chart) {
  const make = (parent, tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent?.appendChild(element) ?? element;
  };
  const {ctx, width, height, currentDevicePixelRatio: ratio} = chart;
  const svg = make(null, "svg", {width, height, viewBox: `0 0 ${width} ${height}`}), groups = [];
  make(svg, "rect", {width, height, fill: "#fff"});
  let group = svg, path = "";
  const matrix = () => new DOMMatrix().scale(1 / ratio).multiply(ctx.getTransform());
  const at = (x, y) => {
    const point = matrix().transformPoint({x, y});
    return `${point.x.toFixed(2)} ${point.y.toFixed(2)}`;
  };
  const box = (x, y, w, h) => `M${at(x, y)}L${at(x + w, y)}L${at(x + w, y + h)}L${at(x, y + h)}Z`;
  const fill = (d) => make(group, "path", {d, fill: ctx.fillStyle});
  const stroke = (d) => make(group, "path", {d, fill: "none", stroke: ctx.strokeStyle, "stroke-width": ctx.lineWidth,
                                             "stroke-dasharray": ctx.getLineDash().join(" ") || "none"});
  const listeners = {
    save: () => groups.push(group),
    restore: () => { group = groups.pop() ?? svg; },
    beginPath: () => { path = ""; },
    closePath: () => { path += path && "Z"; },
    moveTo: (x, y) => { path += "M" + at(x, y); },
    lineTo: (x, y) => { path += (path ? "L" : "M") + at(x, y); },
    rect: (...corners) => { path += box(...corners); },
    arc(x, y, radius, from, to) {
      for (let step = 0; step <= 24; ++step) {
        const angle = from + (to - from) * step / 24;
        listeners.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      }
    },
    fill: () => fill(path),
    stroke: () => stroke(path),
    fillRect: (...corners) => fill(box(...corners)),
    strokeRect: (...corners) => stroke(box(...corners)),
    clip() {
      const id = `clip${svg.querySelectorAll("clipPath").length}`;
      make(make(svg, "clipPath", {id}), "path", {d: path});
      group = make(group, "g", {"clip-path": `url(#${id})`});
    },
    fillText(text, x, y) {
      make(group, "text", {x, y, transform: matrix(), fill: ctx.fillStyle, style: `font: ${ctx.font}`,
        "text-anchor": {center: "middle", right: "end"}[ctx.textAlign] ?? "start",
        "dominant-baseline": {middle: "central", top: "hanging"}[ctx.textBaseline] ?? "auto"}).append(text);
    },
  };
  for (const [name, listener] of Object.entries(listeners)) {
    ctx[name] = (...values) => {
      listener(...values);
      CanvasRenderingContext2D.prototype[name].apply(ctx, values);
    };
  }
  chart.tooltip?.setActiveElements([], {x: 0, y: 0});
  chart.draw();
  for (const name of Object.keys(listeners)) delete ctx[name];
  return new XMLSerializer().serializeToString(svg);
}

// Without these, Chart.js hands its canvas each line as a finished path, which cannot be read back.
Chart.defaults.datasets.line.segment = Chart.defaults.datasets.scatter.segment = {};

Chart.register({
  id: "tools",
  afterInit(chart) {
    const holder = chart.canvas.parentNode, measures = chart.config.type !== "bar";
    const tools = chart.tools = add(holder.closest(".card"), "p.faint.tools"), save = add(tools, "button", "Save as SVG");
    const reading = add(tools, "span.reading"), hint = measures ? "Click two points to measure between them." : "";
    reading.textContent = hint;
    save.onclick = () => {
      const href = URL.createObjectURL(new Blob([chartAsSvg(chart)], {type: "image/svg+xml"}));
      Object.assign(document.createElement("a"), {href, download: `${chart.canvas.getAttribute("aria-label")}.svg`}).click();
    };
    if (!measures) return;
    let pressedAt;
    holder.onmousedown = (event) => { pressedAt = event.offsetX; };
    holder.onclick = ({offsetX, offsetY}) => {
      if (Math.abs(offsetX - pressedAt) > 3 || !chart.isPointInArea({x: offsetX, y: offsetY})) return;
      chart.cursors = chart.cursors?.length === 2 ? [] : [...chart.cursors ?? [], chart.scales.x.getValueForPixel(offsetX)];
      reading.textContent = chart.cursors.length ? describeCursors(chart) : hint;
      chart.draw();
    };
  },
  afterDatasetsDraw: drawCursors,
  beforeDestroy: (chart) => chart.tools.remove(),
});
