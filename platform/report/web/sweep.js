// The page of a sweep. A row is one combination of values, with the mean of its seeds.
const axes = data.seeded && data.axes.length > 1 ? data.axes.slice(0, -1) : data.axes;
const seedCount = axes === data.axes ? 1 : data.axes.at(-1).values.length;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function makeRow(index) {
  const points = data.points.slice(index * seedCount, (index + 1) * seedCount), values = [];
  for (const axis of [...axes].reverse()) {
    values.unshift(axis.values[index % axis.values.length]);
    index = Math.floor(index / axis.values.length);
  }
  const figures = {};
  for (const [key, found] of groupBy(points.flatMap((point) => Object.entries(point.figures ?? {})), ([name]) => name)) {
    figures[key] = key === "cause" ? found[0][1] : found.reduce((sum, [, value]) => sum + value, 0) / found.length;
  }
  const worst = points.find((point) => point.status !== "ok") ?? points.find((point) => point.suspect) ?? points[0];
  if (worst.doubt) for (const key of Object.keys(figures).filter((name) => /^(lifetime|cause|lowest_charge|figures_.*)$/.test(name))) delete figures[key];
  // A row is sustained only if every node is, with every seed. One that is not has no charge to spare.
  const sustained = figures.lowest_charge !== undefined && figures.lifetime === undefined;
  if (figures.lifetime !== undefined) figures.lowest_charge = 0;
  const lead = (points.find((point) => point.lead !== "survives") ?? points[0]).lead;
  const unmet = points.find((point) => point.unmet)?.unmet;
  return {values, figures, sustained, lead, unmet, status: worst.status, doubt: worst.doubt, note: worst.note ?? "", sound: worst.status === "ok" && !worst.suspect};
}

const rows = Array.from({length: data.points.length / seedCount}, (_, index) => makeRow(index));
const goal = rows.some((row) => row.sustained)
  ? {key: "lowest_charge", label: "Lowest charge", unit: "%", sign: 1, best: "Sustained, with the most to spare"}
  : data.points.some((point) => point.figures?.lifetime !== undefined)
  ? {key: "lifetime", label: "Lifetime", unit: "s", sign: 1, best: "Longest lifetime"}
  : {key: "average_current_a", label: "Average current", unit: "A", sign: -1, best: "Lowest average current"};
const score = (row) => row.figures[goal.key];
const byScore = (a, b) => goal.sign * (score(b) - score(a)) || (b.figures.lifetime ?? 0) - (a.figures.lifetime ?? 0);
// A broken node must not pass for a long-lived one.
const sound = rows.filter((row) => row.sound && score(row) !== undefined).sort(byScore);

const lastWord = (axis) => axis.key.split(".").at(-1);
const shortKey = (axis) => axes.filter((other) => lastWord(other) === lastWord(axis)).length > 1 || lastWord(axis) === "part"
  ? axis.key.replace(/^nodes\./, "") : lastWord(axis);
const describe = (row, skip) => row.values.flatMap((value, at) => at === skip ? [] : `${shortKey(axes[at])} ${value.text}`).join(", ");
// A value with no number was bad input, if others have one.
const numbered = (axis) => axis.values.filter((value) => "number" in value);
const isNumeric = (axis) => numbered(axis).length > 0 &&
  sound.every(({values}) => values[axes.indexOf(axis)].unit === numbered(axis)[0].unit);
const goalAxis = () => ({...axisFor(sound.map(score), goal.unit, goal.label), beginAtZero: true});
const rowTooltip = {displayColors: false, callbacks: {
  title: ([item]) => item && quantity(score(item.raw.row), goal.unit), label: (item) => describe(item.raw.row).split(", ")}};

const worstOf = (row) => row.figures.lifetime === undefined ? quantity(score(row), goal.unit) : quantity(row.figures.lifetime, "s");

function showBest() {
  const section = add(main, "section.card.headline"), judged = data.points.some((point) => "unmet" in point);
  const best = sound.find((row) => !row.unmet);
  const box = figure(section, goal.best + (judged ? " that meets the expectations" : ""), best ? quantity(score(best), goal.unit) : "none", "huge");
  add(box, "p", best ? describe(best) : `No point ${sound.length ? "meets it" : "has sound results"}; the table says why.`);
  if (best?.figures.cause?.includes("shelf life")) add(box, "p", "That is past the battery's shelf life, so do not count on all of it.");
  if (data.lead) add(box, "p.faint", data.lead);
  if (sound.length && best !== sound[0]) add(figure(section, "Regardless of the expectations", quantity(score(sound[0]), goal.unit)), "p.faint", describe(sound[0]));
  if (sound.length) figure(section, "Worst", worstOf(sound.at(-1)));
  figure(section, "Points", quantity(data.points.length, ""));
  for (const [label, test] of [["Failed", (point) => point.status === "failed"], ["Pending", (point) => point.status === "pending"],
                               ["In doubt", (point) => point.suspect && point.status === "ok"]]) {
    if (data.points.some(test)) figure(section, label, quantity(data.points.filter(test).length, ""));
  }
}

const MOST_LINES = 3 * COLOURS.length, DASHES = [[], [6, 3], [2, 2]];

// A line for each combination of the other keys; or, of many, the best, the median and the worst.
function seriesAlong(at) {
  const others = groupBy(sound, (row) => describe(row, at));
  if (others.size <= MOST_LINES) return [...others].sort(([a], [b]) => a.localeCompare(b, "en", {numeric: true}));
  const groups = [...groupBy(sound, (row) => row.values[at]).values()];
  return [["Best", 0], ["Median", 0.5], ["Worst", 1]].map(([label, rank]) =>
    [label, groups.map((group) => group[Math.round(rank * (group.length - 1))])]);
}

// Where two lines change places. What a node draws is a straight line against the rate of its work, so between two
// periods the crossing is found on that line, and not on the one that is drawn.
function findCrossings(series, axis, at) {
  const along = numbered(axis)[0].unit === "s" && /period|every|interval/.test(lastWord(axis)) ? (x) => 1 / x : (x) => x;
  const drain = (value) => goal.sign > 0 ? 1 / value : value;
  const lines = series.map(([label, members]) => [label, new Map(members.map((row) => [row.values[at].number, drain(score(row))]))]);
  return lines.flatMap(([first, own], index) => lines.slice(index + 1).flatMap(([second, other]) => {
    const gap = (x) => own.get(x) - other.get(x);
    const xs = [...own.keys()].filter((x) => other.has(x) && Math.abs(gap(x) / own.get(x)) > 1e-6).sort((a, b) => a - b);
    return xs.slice(1).flatMap((to, before) => {
      const from = xs[before], share = gap(from) / (gap(from) - gap(to));
      if (gap(from) * gap(to) > 0) return [];
      return {x: along(along(from) + share * (along(to) - along(from))), y: drain(own.get(from) + share * (own.get(to) - own.get(from))),
              below: gap(from) < 0 ? first : second, above: gap(from) < 0 ? second : first};
    });
  })).sort((a, b) => a.x - b.x);
}

function showCrossings(section, crossings, unit) {
  const MOST_LISTED = 8;
  for (const {x, below, above} of crossings.slice(0, MOST_LISTED))
    add(section, "p.crossing", add(section, "b", `Crossing at ${quantity(x, unit, 3)}. `), `Below it, ${below} is better; above it, ${above}.`);
  if (crossings.length > MOST_LISTED) add(section, "p.faint", `${crossings.length - MOST_LISTED} more are marked.`);
}

function showAgainst(parent, axis, at) {
  const numeric = isNumeric(axis), y = goalAxis();
  const x = numeric ? axisFor(sound.map((row) => row.values[at].number), numbered(axis)[0].unit, shortKey(axis))
                    : {type: "category", labels: axis.values.map((value) => value.text)};
  const series = seriesAlong(at);
  const datasets = series.map(([label, members], index) => ({
    borderDash: DASHES[Math.floor(index / COLOURS.length)], label, borderColor: colour(index), backgroundColor: colour(index), borderWidth: numeric ? 2 : 0, pointRadius: 2.5,
    data: members.map((row) => ({x: numeric ? row.values[at].number / x.unitSize : row.values[at].text, y: score(row) / y.unitSize, row}))
      .sort((a, b) => numeric ? a.x - b.x : 0),
  }));
  const title = `${goal.label} against ${shortKey(axis)}`;
  const section = card(parent, title, axis.key), crossings = numeric && series[0][0] !== "Best" ? findCrossings(series, axis, at) : [];
  const marks = {label: "Crossing", showLine: false, pointRadius: 6, borderWidth: 2, borderColor: "#1c2430", backgroundColor: "#fff0", order: -1,
                 data: crossings.map((crossing) => ({x: crossing.x / x.unitSize, y: crossing.y / y.unitSize}))};
  new Chart(canvas(section, title), {
    type: numeric ? "line" : "bar",
    data: {datasets: crossings.length ? [...datasets, marks] : datasets},
    options: {scales: {x, y}, plugins: {legend: {display: datasets.length > 1}, tooltip: {...rowTooltip, filter: (item) => item.raw.row}}},
  });
  if (crossings.length) showCrossings(section, crossings, numbered(axis)[0].unit);
}

// What a longer life may be traded against. Less of each is better.
function findCosts() {
  const keys = [...new Set(sound.flatMap((row) => Object.keys(row.figures)))].filter((key) => /^(latency|area):/.test(key));
  const costs = keys.map((key) => ({
    label: key.replace(":", ": "), unit: key.startsWith("area") ? "" : "s",
    of: (row) => row.figures[key] ?? (key.startsWith("area") ? 0 : undefined),
  }));
  axes.forEach((axis, at) => {
    if (!isNumeric(axis) || lastWord(axis) !== "period") return;
    const cost = {label: `latency: ${shortKey(axis)}`, unit: "s", of: (row) => row.values[at].number};
    costs.splice(Math.max(0, keys.findIndex((key) => key.endsWith("per frame"))), 0, cost);
  });
  return costs;
}

function paretoFront(members, cost) {
  const front = [];
  for (const row of [...members].sort((a, b) => cost.of(a) - cost.of(b) || byScore(a, b))) {
    if (front.length === 0 || byScore(row, front.at(-1)) < 0) front.push(row);
  }
  return front;
}

function showPareto(parent) {
  const costs = findCosts();
  const section = card(parent, "Pareto front", costs.length ? "The line joins the best trade-offs: no other point is better on both axes. Cost: "
    : "Give the node spans or functions to measure, and this chart sets their time against the lifetime.");
  if (costs.length === 0) return;
  const choice = add(section.lastChild, "select"), element = canvas(section, "The Pareto front");
  element.id = "pareto";
  for (const cost of costs) add(choice, "option", cost.label);
  choice.onchange = () => {
    const cost = costs[choice.selectedIndex], members = sound.filter((row) => cost.of(row) !== undefined);
    const x = axisFor(members.map(cost.of), cost.unit, cost.label), y = goalAxis();
    const place = (row) => ({x: cost.of(row) / x.unitSize, y: score(row) / y.unitSize, row});
    Chart.getChart(element)?.destroy();
    new Chart(element, {
      type: "scatter",
      data: {datasets: [
        {data: paretoFront(members, cost).map(place), showLine: true, stepped: "before", borderWidth: 2, pointRadius: 4,
         borderColor: colour(1), backgroundColor: colour(1)},
        {data: members.map(place), backgroundColor: colour(0) + "77", borderWidth: 0},
      ]},
      options: {scales: {x, y}, plugins: {legend: {display: false}, tooltip: {...rowTooltip, filter: (item, index) => index === 0}}},
    });
  };
  choice.onchange();
}

function showPoints() {
  const of = (key) => (row) => row.figures[key];
  const columns = [
    ...axes.map((axis, at) => ({title: shortKey(axis), text: (row) => row.values[at].text,
                                value: (row) => row.values[at][isNumeric(axis) ? "number" : "text"]})),
    {title: "Lifetime", unit: "s", value: (row) => row.sustained ? Number.MAX_VALUE : row.figures.lifetime,
     text: (row) => row.doubt ? "in doubt" : row.sustained ? "sustained" : undefined, kept: goal.key === "lifetime"},
    endColumn("At worst", "figures_low", (row) => row.figures),
    endColumn("At best", "figures_high", (row) => row.figures),
    {title: "Lead", value: (row) => row.lead},
    {title: "Lowest charge", unit: "%", value: (row) => row.sustained ? row.figures.lowest_charge : undefined},
    {title: "Uptime", unit: "%", value: of("uptime")},
    {title: "Ends by", value: (row) => row.doubt ?? row.figures.cause},
    {title: "Average current", unit: "A", value: of("average_current_a")},
    {title: "Peak current", unit: "A", value: of("peak_current_a")},
    {title: "Assumed", unit: "%", value: of("assumed_share")},
    {title: "Does not meet", value: (row) => row.unmet},
    {title: "Status", value: (row) => row.note ? `${row.status}: ${row.note}` : row.status},
  ].filter((column) => column.kept || rows.some((row) => column.value(row) !== undefined));
  const section = card(main, "All points", "Click a column's title to sort by it. Every result is in sweep.csv." +
    (rows.some((row) => row.lead) ? " At worst and at best are with all currents and capacities at one end of their ranges. " +
      "The best point's lead over a row survives if no choice of figures reverses it." : "") +
    (rows.every((row) => row.sound) ? "" : " The charts leave out the rows in red."));
  sortableTable(section, columns, rows, {sortBy: goal.label, rowClass: (row) => row.sound ? "" : "bad"});
}

add(main, "h1", data.name);
add(main, "p.faint", `A sweep of ${axes.map((axis) => axis.key).join(", ")}.` +
  (seedCount > 1 ? ` Figures are means over ${seedCount} seeds; summary.csv has their intervals.` : "") +
  " A node's average current is over its life, if it has a battery. With several nodes, each figure is the worst node's.");
showBest();
if (sound.length) {
  const cards = add(main, "div.cards");
  axes.forEach((axis, at) => showAgainst(cards, axis, at));
  showPareto(cards);
}
showPoints();
