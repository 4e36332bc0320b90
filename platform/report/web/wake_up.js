// The current over one wake-up, with a lane of power states for each component below it, and the console beside it.
const LANE_HEIGHT = 22;
const RESTING_STATES = ["off", "stop", "stop0", "stop1", "stop2", "shutdown", "standby", "sleep", "suspended", "power_down", "released"];
const SLIVER_PITCH = 4;  // pixels

function drawStateLanes(chart, lanes, end) {
  const {ctx, chartArea: area, scales: {x}} = chart;
  const clamp = (time) => Math.min(area.right, Math.max(area.left, x.getPixelForValue(time)));
  ctx.save();
  ctx.font = "12px system-ui, sans-serif";
  ctx.textBaseline = "middle";
  lanes.forEach(({name, changes, tint}, lane) => {
    const top = x.bottom + 4 + lane * LANE_HEIGHT, middle = top + LANE_HEIGHT / 2 - 1;
    ctx.textAlign = "right";
    ctx.fillStyle = "#1c2430";
    ctx.fillText(name, area.left - 8, middle, area.left - 8);
    ctx.textAlign = "center";
    let lastSliver = -Infinity;
    changes.forEach(([time, state], index) => {
      const left = clamp(time), right = clamp(changes[index + 1]?.[0] ?? end);
      if (right === left) return;
      const faint = RESTING_STATES.includes(state) ? "22" : state === "idle" || state === "configuring" ? "66" : "";
      ctx.fillStyle = tint + faint;
      // A brief state is widened to a pixel, but not so often that a burst of them looks like one long state.
      const widened = right - left < 1 && !RESTING_STATES.includes(state) && left - lastSliver >= SLIVER_PITCH;
      if (widened) lastSliver = left;
      ctx.fillRect(left, top, widened ? 1 : right - left - (right - left > SLIVER_PITCH ? 1 : 0), LANE_HEIGHT - 3);
      ctx.fillStyle = faint ? "#1c2430" : "#fff";
      if (ctx.measureText(state).width + 4 < right - left) ctx.fillText(state, (left + right) / 2, middle);
    });
  });
  ctx.restore();
}

function drawConsoleMarks(chart, lines) {
  const {ctx, chartArea: area, scales: {x}} = chart;
  ctx.fillStyle = "#1c2430";
  for (const [time] of lines) {
    if (time >= x.min && time <= x.max) ctx.fillRect(x.getPixelForValue(time) - 1, area.top, 2, 8);
  }
}

// Dragging zooms to a stretch, and Ctrl with the wheel (or a pinch) zooms about the pointer.
function makeZoomable(chart, [start, end], reset, onZoom) {
  const element = chart.canvas, timeAt = (event) => chart.scales.x.getValueForPixel(event.offsetX);
  const show = (from, to) => {
    if (Math.min(end, to) - Math.max(start, from) < 1e-7) return;
    Object.assign(chart.options.scales.x, {min: Math.max(start, from), max: Math.min(end, to)});
    chart.update();
    reset.disabled = from <= start && to >= end;
    onZoom(chart.scales.x.min, chart.scales.x.max);
  };
  element.onmousedown = (event) => { chart.dragged = [timeAt(event), timeAt(event)]; };
  element.onmousemove = (event) => {
    if (!chart.dragged) return;
    chart.dragged[1] = timeAt(event);
    chart.draw();
  };
  window.addEventListener("mouseup", () => {
    const [a, b] = chart.dragged ?? [0, 0];
    chart.dragged = null;
    if (Math.abs(a - b) > (chart.scales.x.max - chart.scales.x.min) / 300) show(Math.min(a, b), Math.max(a, b));
  });
  element.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const at = timeAt(event), {min, max} = chart.scales.x, factor = event.deltaY < 0 ? 0.8 : 1.25;
    show(at + (min - at) * factor, at + (max - at) * factor);
  };
  element.ondblclick = reset.onclick = () => show(start, end);
  reset.disabled = true;
}

function drawDrag(chart) {
  if (!chart.dragged) return;
  const [a, b] = chart.dragged.map((time) => chart.scales.x.getPixelForValue(time));
  chart.ctx.fillStyle = "#1769aa33";
  chart.ctx.fillRect(a, chart.chartArea.top, b - a, chart.chartArea.height);
}

function describeStretch(steps, from, to) {
  const charge = steps.reduce((sum, [since, amps], index) =>
    sum + amps * Math.max(0, Math.min(to, steps[index + 1]?.[0] ?? to) - Math.max(from, since)), 0);
  return `From A to B: ${quantity(to - from, "s")} and ${quantity(charge, "C")}, at a mean of ${quantity(charge / (to - from), "A")}.`;
}

// Chart.js strikes out the name of a hidden line, which reads as if the node lacked that component.
function hollowWhenHidden(chart) {
  return Chart.defaults.plugins.legend.labels.generateLabels(chart)
    .map((label) => ({...label, hidden: false, fillStyle: label.hidden ? "#fff" : label.strokeStyle}));
}

function showWakeUp(parent, wake, components, tintOf) {
  const at = `${Number(wake.start_s.toFixed(3))} s` + (wake.start_s >= 7200 ? ` (${quantity(wake.start_s, "s", 3)})` : "");
  const length = quantity(wake.length_s, "s");
  const section = card(parent, wake.is_wake_up ? "Current over one wake-up" : "Current over time");
  const note = add(section, "p.faint", wake.is_wake_up
    ? `A typical one, at ${at}: it lasts ${length} and takes ${quantity(wake.charge_c, "C")}.` : `${length}, from ${at}.`,
    " Drag across the chart to zoom.");
  const row = add(section, "div.beside"), element = canvas(row, "The current from the supply, on a log scale");
  element.id = "wake-up";
  const lanes = components.filter((name) => wake.states?.[name])
    .map((name) => ({name, changes: wake.states[name], tint: tintOf(name)}));
  element.parentNode.style.height = `${270 + lanes.length * LANE_HEIGHT}px`;
  const range = [wake.current[0][0], wake.current.at(-1)[0]];
  const amps = wake.current.map(([, value]) => value).filter((value) => value > 0);
  const decade = (round, value) => 10 ** round(Math.log10(value));
  const [low, high] = amps.length ? [decade(Math.floor, Math.min(...amps) / 1.1), decade(Math.ceil, Math.max(...amps) * 1.1)] : [1e-9, 1];
  const statesAt = (time) => lanes.map(({name, changes}) => `${name}: ${changes.filter(([since]) => since <= time).at(-1)?.[1]}`);

  const line = (label, steps, tint) => ({label, data: steps.map(([x, y]) => ({x, y: Math.max(y, low)})), stepped: "before", pointRadius: 0,
                                         borderWidth: 1.5, borderColor: tint, backgroundColor: tint});
  const others = Object.entries(wake.others ?? wake.components ?? {})
    .map(([name, steps]) => ({...line(name, steps, tintOf(name)), hidden: !wake.others, order: -1}));
  if (wake.components) note.append(" Click a component in the legend to add its own current.");
  if (wake.console.length) note.append(" The ticks along the top are the console's lines.");

  const chart = new Chart(element, {
    type: "line",
    data: {datasets: [{...line(wake.label ?? "Whole node", wake.current, "#1c2430"), backgroundColor: colour(0) + "1c", fill: "start"}, ...others]},
    options: {
      layout: {padding: {bottom: lanes.length * LANE_HEIGHT + 6}},
      interaction: {mode: "nearest", axis: "x", intersect: false},
      scales: {
        x: {type: "linear", min: range[0], max: range[1],
            ticks: {includeBounds: false, maxRotation: 0, callback: (value) => quantity(value, "s", 7)}},
        y: {type: "logarithmic", min: low, max: high, ticks: {callback: (value) => isRound(value, [1]) ? quantity(value, "A") : null}},
      },
      plugins: {legend: {display: others.length > 0, labels: {generateLabels: hollowWhenHidden}}, tooltip: {displayColors: false, filter: (item, index) => index === 0, callbacks: {
        title: ([item]) => `${item.dataset.label}: ${quantity(item.raw.y, "A")} from ${quantity(item.raw.x, "s", 6)}`,
        label: (item) => statesAt(item.raw.x)}}},
    },
    plugins: [{afterDatasetsDraw(own) {
      drawStateLanes(own, lanes, range[1]);
      drawConsoleMarks(own, wake.console);
      drawDrag(own);
    }}],
  });

  chart.readCursors = (a, b) => b === undefined
    ? `A at ${quantity(a, "s", 6)}: ${quantity(wake.current.filter(([since]) => since <= a).at(-1)?.[1], "A")}.`
    : describeStretch(wake.current, Math.min(a, b), Math.max(a, b));

  const box = wake.console.length ? add(row, "div.console") : null;
  const lines = wake.console.map(([time, text]) => {
    const entry = add(box, "p");
    add(entry, "span.faint", quantity(time, "s") + " ");
    entry.append(text);
    return [time, entry];
  });
  const zoomOut = add(chart.tools, "button", "Zoom out");
  chart.tools.prepend(zoomOut);
  makeZoomable(chart, range, zoomOut, (from, to) => {
    for (const [time, entry] of lines) entry.classList.toggle("outside", time < from || time > to);
  });
}
