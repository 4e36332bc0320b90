// The page of one run.
const results = data.results;
const nodes = Object.entries(results.nodes).map(([name, node]) => ({...node, name}));

function showRange(box, life) {
  if (!life.sensitivity) return;
  add(box, "p", `With all currents and capacities at their worst: ${life.figures_rough ? "roughly " : ""}${endText(life, "figures_low")}. ` +
    `At their best: ${endText(life, "figures_high")}.` + (life.sensitivity.length ? ` Measure ${life.sensitivity[0].figure} first.` : ""));
}

function showHeadline(parent, node) {
  const section = add(parent, "section.card.headline"), life = node.lifetime;
  if (life?.doubts) {
    const box = figure(section, `Lifetime of ${node.name}`, "In doubt", "huge");
    add(box, "p", `${life.doubt_detail} [${life.doubts.join(", ")}]`);
  } else if (life?.sustained) {
    const box = figure(section, `Lifetime of ${node.name}`, "Sustained", "huge");
    add(box, "p.faint", life.method === "projected" ? `Projected from the ${quantity(life.executed_s, "s")} that were executed.` : "Simulated.");
    add(box, "p", `${life.cycle_s ? `Each cycle of its weather, of ${quantity(life.cycle_s, "s")},` : "Each day of its steady source"} ` +
      `ends with no less charge than it began. The lowest is ${quantity(life.lowest_charge, "%")}.`);
    showRange(box, life);
  } else if (life) {
    const label = node.uptime === undefined ? `Lifetime of ${node.name}` : `Lifetime of ${node.name}, to a brown-out`;
    const box = figure(section, label, quantity(life.seconds, "s"), "huge");
    const bounds = `${quantity(life.low_s, "s")} and ${quantity(life.high_s, "s")}`;
    add(box, "p.faint", life.method !== "projected" ? "Simulated to the end."
      : `Projected from the ${quantity(life.executed_s, "s")} that were executed, assuming that the firmware goes on the same way. ` +
        `Projecting alone leaves it between ${bounds}.`);
    showRange(box, life);
    add(box, "p", `It ${node.uptime === undefined ? "ends" : "browns out"} when ${life.detail ?? life.cause}` +
      (life.charge_left === undefined ? "." : `, with ${quantity(life.charge_left, "%")} of the charge left.`));
  } else {
    const box = figure(section, `Energy of ${node.name}`, quantity(node.energy_j, "J"), "huge");
    add(box, "p.faint", node.battery ? "This run gives no lifetime." : "It has no battery, and so no lifetime.");
  }
  if (soundLife(node)?.shelf_life_s) figure(section, "The battery's shelf life", quantity(life.shelf_life_s, "s"));
  if (soundLife(node)?.source_needed) figure(section, "Source needed to sustain it", `${Number(life.source_needed.toPrecision(3))} \u00d7`);
  if (soundLife(node)?.figures_source_needed)
    figure(section, "The same, with the worst figures", `${Number(life.figures_source_needed.toPrecision(3))} \u00d7`);
  if (node.uptime !== undefined) {
    figure(section, "Uptime while executed", quantity(node.uptime, "%"));
    figure(section, "Brown-outs", quantity(node.brown_outs, ""));
  }
  figure(section, soundLife(node) && !node.harvester ? "Average current over the life" : "Average current", quantity(averageCurrent(node), "A"));
  figure(section, "Peak current", quantity(node.peak_current_a, "A"));
  figure(section, "Energy on assumed figures", quantity(node.assumed_share, "%"));
}

function showWarnings(parent) {
  const faults = nodes.filter((node) => node.fault).map((node) => `${node.name}: ${node.fault}`);
  const lines = [...faults, ...results.warnings];
  if (results.stop_reason === "interrupted") lines.unshift("The run was interrupted, so these results cover only a part of it.");
  if (lines.length === 0) return;
  const section = card(parent, "Warnings");
  section.classList.add("warnings");
  for (const line of lines) add(section, "p", line);
}

function showDrains(parent, sleep) {
  const note = `It draws ${quantity(sleep.current_a, "A")} in ${sleep.state}, where the parts' own figures come to ` +
    `${quantity(sleep.parts_current_a, "A")}.`;
  sortableTable(card(parent, "Why it drains", note), [
    {title: "Current", unit: "A", value: (drain) => drain.current_a},
    {title: "Cause", value: (drain) => drain.cause},
    {title: "Fix", value: (drain) => drain.fix},
  ], sleep.drains, {sortBy: "Current"});
}

function showSensitivity(parent, life) {
  const section = card(parent, "What to measure first", "The lifetime with one figure at each end of its range, and the others as they are. The widest is first.");
  const value = (key) => (row) => quantity(row[key], row.unit);
  sortableTable(section, [
    {title: "Figure", value: (row) => row.figure},
    endColumn("Life at worst", "low", (row) => row),
    endColumn("Life at best", "high", (row) => row),
    {title: "The figure's range", value: (row) => `${value("least")(row)} to ${value("most")(row)}`},
    {title: "Basis", value: (row) => row.basis},
  ], life.sensitivity);
  const leftOut = add(section, "details");
  add(leftOut, "summary.faint", `${life.figures_left_out.length} figures are left out, as only a new run can show their effect`);
  add(leftOut, "p.faint", life.figures_left_out.join(", "));
}

function showEnergy(parent, node, tintOf) {
  const rows = Object.entries(node.components).flatMap(([component, {states, energy_j}]) => states
    ? Object.entries(states).filter(([, state]) => state.time_s > 0).map(([state, values]) => ({component, state, ...values}))
    : energy_j > 0 ? [{component, state: "losses", energy_j}] : []);
  const share = (row) => row.energy_j / node.energy_j;
  const totals = Object.entries(node.components).sort(([, a], [, b]) => b.energy_j - a.energy_j)
    .map(([name, component]) => `${name} ${quantity(share(component), "%")}`);
  const section = card(parent, "Energy by component and state", `${quantity(node.energy_j, "J")} in all: ${totals.join(", ")}.`);
  section.style.gridRow = "span 2";
  sortableTable(section, [
    {title: "Component", value: (row) => row.component},
    {title: "State", value: (row) => row.state},
    {title: "Time", unit: "s", value: (row) => row.time_s},
    {title: "Energy", unit: "J", value: (row) => row.energy_j},
    {title: "Share", unit: "%", value: share},
    barColumn(share, (row) => tintOf(row.component)),
  ], rows, {sortBy: "Energy"});
}

function showBattery(parent, history, life) {
  const projected = life.method === "projected";
  const x = {...axisFor([0, history.at(-1).time_s], "s", "Age"), min: 0};
  x.max = history.at(-1).time_s / x.unitSize;
  x.ticks = {includeBounds: false};
  const series = (label, key, index) => ({
    label, borderColor: colour(index), backgroundColor: colour(index), pointRadius: 0, borderWidth: 2,
    segment: {borderDash: ({p1}) => projected && p1.raw.point.time_s > life.executed_s ? [5, 3] : undefined},
    data: history.filter((point) => key in point).map((point) => ({x: point.time_s / x.unitSize, y: point[key], point})),
  });
  const note = projected && `After the ${quantity(life.executed_s, "s")} that were executed, the lines are projected, and dashed.`;
  new Chart(canvas(card(parent, "Battery voltage over life", note), "The battery's voltage against its age"), {
    type: "line",
    data: {datasets: [series("At rest", "voltage_v", 0), series("In the heaviest pulse", "lowest_v", 1)].filter((each) => each.data.length)},
    options: {
      interaction: {mode: "index", intersect: false},
      scales: {x, y: {title: {display: true, text: "Voltage (V)"}}},
      plugins: {tooltip: {callbacks: {
        title: ([{raw: {point}}]) => `${quantity(point.time_s, "s")}, ${quantity(point.charge_left, "%")} left`}}},
    },
  });
}

function showCharge(parent, node) {
  const history = node.battery.charge_history, x = {...axisFor([0, history.at(-1).time_s], "s", "Time"), min: 0};
  // A year reads best in days, however many there are.
  if (x.unitSize > 86400) Object.assign(x, {unitSize: 86400, title: {display: true, text: "Time (days)"}});
  x.max = history.at(-1).time_s / x.unitSize;
  x.ticks = {includeBounds: false};
  const series = (label, value, index, style) => ({
    label, borderColor: colour(index), backgroundColor: colour(index) + "44", pointRadius: 0, borderWidth: 1.5, clip: 2, ...style,
    segment: {borderDash: ({p1}) => p1.raw.point.projected ? [3, 3] : undefined},
    data: history.map((point) => ({x: point.time_s / x.unitSize, y: 100 * value(point), point})),
  });
  const datasets = [series("Lowest charge", (point) => point.lowest, 0), series("Highest charge", (point) => point.highest, 6, {fill: "-1"})];
  if (history.some((point) => point.uptime < 1))
    datasets.push(series("Share of the time browned out", (point) => 1 - point.uptime, 5, {fill: "origin", stepped: "after", borderWidth: 0}));
  const note = `The battery took ${quantity(node.harvested_j, "J")} of the ${quantity(node.harvester.source_j, "J")} that its source offered.` +
    (history.some((point) => point.uptime < 1) ? " A node can brown out with charge left, as when the cold makes some unavailable." : "") +
    (history.at(-1).projected ? ` After the ${quantity(node.lifetime.executed_s, "s")} that were executed, the chart is projected, and dashed.` : "");
  new Chart(canvas(card(parent, "Charge through time", note), "The battery's charge against time"), {
    type: "line",
    data: {datasets},
    options: {
      interaction: {mode: "index", intersect: false},
      scales: {x, y: {min: 0, max: 100, title: {display: true, text: datasets.length > 2 ? "Charge, and time (%)" : "Charge (%)"}}},
      plugins: {tooltip: {callbacks: {title: ([{raw: {point}}]) => `Up to ${quantity(point.time_s, "s")}`}}},
    },
  });
}

function showCurve(parent, curve, note) {
  const x = {...axisFor([0, curve.at(-1).drawn_c], "C", "Charge drawn"), min: 0};
  new Chart(canvas(card(parent, "The discharge curve, as understood", note), "The battery's voltage against the charge drawn"), {
    type: "line",
    data: {datasets: [{
      label: "At rest", borderColor: colour(0), backgroundColor: colour(0), pointRadius: 1, borderWidth: 2,
      data: curve.map((point) => ({x: point.drawn_c / x.unitSize, y: point.voltage_v})),
    }]},
    options: {scales: {x, y: {title: {display: true, text: "Voltage (V)"}}}},
  });
}

function showWhatMatters(parent, life, tintOf) {
  const gain = ([, seconds]) => seconds / life.seconds - 1;
  sortableTable(card(parent, "What matters most", "The lifetime if one consumer took half as much."), [
    {title: "Consumer", value: ([name]) => name},
    {title: "Lifetime", unit: "s", value: ([, seconds]) => seconds},
    {title: "Gain", unit: "%", value: gain},
    barColumn(gain, ([name]) => tintOf(name.split(".")[0])),
  ], Object.entries(life.if_halved_s), {sortBy: "Lifetime"});
}

function showCode(parent, title, note, entries, counter, node) {
  const each = (key) => ([, entry]) => entry[counter] ? entry[key] / entry[counter] : undefined;
  const share = ([, entry]) => entry.energy_j / node.energy_j;
  sortableTable(card(parent, title, note), [
    {title: "Name", value: ([name]) => name},
    {title: "Count", unit: "", value: ([, entry]) => entry[counter]},
    {title: "Time each", unit: "s", value: each("time_s")},
    {title: "Energy each", unit: "J", value: each("energy_j")},
    {title: "Share", unit: "%", value: share},
    barColumn(share, () => colour(0)),
  ], Object.entries(entries), {sortBy: "Share"});
}

function showArea(parent, area) {
  const timing = area.max_clock_hz ? `It meets its timing up to ${quantity(area.max_clock_hz, "Hz")}, by ${area.timing_tool}.`
    : "Its timing is not checked.";
  const nouns = {luts: "LUTs", flip_flops: "Flip-flops", brams: "Block RAMs", sprams: "SPRAMs", dsps: "DSP blocks"};
  const share = (kind) => area.capacity[kind] ? area[kind] / area.capacity[kind] : undefined;
  sortableTable(card(parent, "The core's area", `By ${area.tool}. ${timing}`), [
    {title: "Kind", value: (kind) => nouns[kind]},
    {title: "Used", unit: "", value: (kind) => area[kind]},
    {title: "The FPGA has", unit: "", value: (kind) => area.capacity[kind]},
    {title: "Share", unit: "%", value: share},
    barColumn((kind) => Math.min(1, share(kind) ?? 1), () => colour(0)),
  ], Object.keys(nouns).filter((kind) => area[kind] || area.capacity[kind]), {sortBy: "Share"});
}

function showOperations(parent, operations) {
  sortableTable(card(parent, "The core's operations", "All that the FPGA takes while each lasts."), [
    {title: "Name", value: ([name]) => name},
    {title: "Count", unit: "", value: ([, entry]) => entry.count},
    {title: "Cycles each", unit: "", value: ([, entry]) => entry.mean_cycles},
    {title: "Energy each", unit: "J", value: ([, entry]) => entry.mean_energy_j},
    {title: "In all", unit: "J", value: ([, entry]) => entry.energy_j},
  ], Object.entries(operations), {sortBy: "In all"});
}

function showNode(parent, node) {
  for (const element of parent.querySelectorAll("canvas")) Chart.getChart(element).destroy();
  parent.replaceChildren();
  const components = Object.keys(node.components);
  const tintOf = (component) => colour(Math.max(0, components.indexOf(component)));
  showHeadline(parent, node);
  showWarnings(parent);
  if (node.battery?.charge_history?.length) showCharge(parent, node);
  if (node.sleep?.drains) showDrains(parent, node.sleep);
  if (data.wake_ups[node.name]?.current) showWakeUp(parent, data.wake_ups[node.name], components, tintOf);
  if (soundLife(node)?.sensitivity) showSensitivity(parent, node.lifetime);
  const cards = add(parent, "div.cards");
  showEnergy(cards, node, tintOf);
  if (soundLife(node) && node.battery?.history?.length) showBattery(cards, node.battery.history, node.lifetime);
  if (node.battery?.curve) showCurve(cards, node.battery.curve, node.tables.battery);
  const readings = Object.entries(node.tables ?? {}).filter(([name]) => name !== "battery");
  if (readings.length > 0) {
    const section = card(cards, "Readings, as understood");
    for (const [name, text] of readings) add(section, "p", `${name} reads ${text}`);
  }
  if (soundLife(node)?.if_halved_s) showWhatMatters(cards, node.lifetime, tintOf);
  if (node.accelerator?.operations) showOperations(cards, node.accelerator.operations);
  if (node.accelerator?.area) showArea(cards, node.accelerator.area);
  if (node.functions) showCode(cards, "Energy by function", "The MCU's share, with callees.", node.functions, "calls", node);
  if (node.threads) showCode(cards, "Energy by thread", "The MCU's share.", node.threads, "turns", node);
  if (node.spans) showCode(cards, "Energy by span", "The whole node's.", node.spans, "count", node);
  if (!node.functions) add(parent, "p.faint.note", "To see the energy of single functions too, list them under the node's key ", add(parent, "code", "measure"), ".");
}

add(main, "h1", results.name);
const station = results.base_station;
add(main, "p.faint", `${quantity(results.simulated_s, "s")} executed, with seed ${results.seed}. Energies and counts cover that time, start-up included.` + (!station ? ""
  : ` The base station received ${quantity(station.frames_received, "")} frames, verified ${quantity(station.frames_verified, "")} and rejected ${quantity(station.frames_rejected, "")}.`));
const FEWEST_IN_A_CROWD = 10, network = results.network, isCrowd = nodes.length >= FEWEST_IN_A_CROWD;
if (isCrowd) showNetwork(main, network, nodes);
if (nodes.length > 1) {
  add(main, isCrowd ? "p.faint.note" : "p.faint",
    (network.packets && !isCrowd ? `${quantity(network.delivery_ratio, "%")} of ${quantity(network.packets, "")} packets were delivered. ` : "") +
    `Below is one of the ${quantity(nodes.length, "")} nodes; the table at the end lists the others.`);
}
const detail = add(main, "div");
const lifeOf = (node) => node.lifetime?.doubts ? -1 : node.lifetime?.seconds ?? Infinity;
showNode(detail, nodes.filter((node) => node.components).reduce((first, other) => lifeOf(other) < lifeOf(first) ? other : first));
if (nodes.length > 1) {
  showAllNodes(main, nodes, (node) => {
    showNode(detail, node);
    detail.scrollIntoView();
  });
}
