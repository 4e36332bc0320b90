// What both kinds of page use. Text reaches the page only as text nodes, never as markup.
"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
const COLOURS = ["#1769aa", "#e07b00", "#2e8b57", "#b0389b", "#6b7686", "#c0392b", "#0b9aa8", "#8a6d1d"];
const colour = (index) => COLOURS[index % COLOURS.length];

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.family = "system-ui, sans-serif";
Chart.defaults.color = "#5c6878";
Chart.defaults.plugins.legend.labels.boxWidth = 12;

// add(parent, "p.faint", "text")
function add(parent, kind, ...contents) {
  const [tag, ...classes] = kind.split(".");
  const element = parent.appendChild(document.createElement(tag));
  element.classList.add(...classes);
  element.append(...contents);
  return element;
}

function card(parent, title, note) {
  const section = add(parent, "section.card");
  add(section, "h2", title);
  if (note) add(section, "p.faint", note);
  return section;
}

function figure(parent, label, value, size = "large") {
  const box = add(parent, "div");
  add(box, "p.faint", label);
  add(box, "p." + size, value);
  return box;
}

function canvas(parent, label) {
  const element = add(add(parent, "div.chart"), "canvas");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

const YEAR = 365.25 * 86400;
const LONG_TIMES = [[2 * YEAR, YEAR, "years"], [2 * 86400, 86400, "days"], [7200, 3600, "h"], [120, 60, "min"]];
const PREFIXES = [[1e9, "G"], [1e6, "M"], [1e3, "k"], [1, ""], [1e-3, "m"], [1e-6, "\u00b5"], [1e-9, "n"], [1e-12, "p"]];

// The size and the name of the unit that suits a value.
function unitFor(value, unit) {
  const size = Math.abs(value);
  if (unit === "%") return [0.01, "%"];
  if (["", "dBm", "dB", "degC"].includes(unit)) return [1, unit];
  if (unit === "m2") return [1e-4, "cm\u00b2"];
  if (unit === "C" && size >= 3.6) return [3.6, "mAh"];
  const long = unit === "s" && LONG_TIMES.find(([least]) => size >= least);
  if (long) return long.slice(1);
  const [scale, prefix] = PREFIXES.find(([least]) => size >= least * 0.99995) ?? [1, ""];
  return [scale, prefix + unit];
}

function quantity(value, unit, digits = 4) {
  if (typeof value !== "number") return "";
  if (unit === "" && Number.isInteger(value)) return value.toLocaleString("en");
  const [scale, name] = unitFor(value, unit);
  return `${unit === "%" ? (value / scale).toFixed(1) : Number((value / scale).toPrecision(digits))} ${name}`.trim();
}

// An axis in one unit, so that its ticks are round. Divide values by its `unitSize`.
function axisFor(values, unit, label) {
  const highest = values.reduce((a, b) => Math.max(a, b), 0), lowest = values.reduce((a, b) => Math.min(a, b), Infinity);
  const [unitSize, name] = unitFor(highest, unit);
  // A node that dies as it starts would stretch a logarithmic axis over a dozen decades, so it does not call for one.
  const wide = lowest > 0 && values.some((value) => highest / value > 40 && highest / value < 1e7);
  return {
    unitSize,
    type: wide ? "logarithmic" : "linear",
    title: {display: true, text: name ? `${label} (${name})` : label},
    ticks: wide ? {callback: (value) => isRound(value, [1, 2, 5]) ? Number(value.toPrecision(3)) : null, maxRotation: 0} : {},
  };
}

function isRound(value, leads) {
  return leads.includes(Number(value.toExponential(3).split("e")[0]));
}

// A column is {title, value(row)}, with `unit` for a number, or `text(row)`, or `draw(cell, row)`. A click on a title sorts.
function sortableTable(parent, columns, rows, {sortBy, rowClass} = {}) {
  const MOST_ROWS = 1000, LONGEST_UNBROKEN = 22;
  const table = add(add(parent, "div.scroll"), "table");
  const head = add(add(table, "thead"), "tr"), body = add(table, "tbody");
  if (rows.length > MOST_ROWS) add(parent, "p.faint", `The first ${MOST_ROWS} of ${rows.length} rows, in the order chosen.`);
  const kind = (tag, column) => column.unit === undefined ? tag : tag + ".number";
  const fill = (ordered) => {
    body.replaceChildren();
    for (const row of ordered.slice(0, MOST_ROWS)) {
      const line = add(body, "tr");
      line.className = rowClass?.(row) ?? "";
      for (const column of columns) {
        const cell = add(line, kind("td", column));
        if (column.draw) column.draw(cell, row);
        else cell.append(column.text?.(row) ?? (column.unit === undefined ? column.value(row) ?? "" : quantity(column.value(row), column.unit)));
        if (column.unit === undefined) cell.classList.add(cell.textContent.length > LONGEST_UNBROKEN ? "long" : "short");
      }
    }
  };
  const sort = (column, header) => {
    const was = header.getAttribute("aria-sort");
    const descending = was ? was === "ascending" : column.unit !== undefined;
    for (const other of head.children) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    fill([...rows].sort((first, second) => {
      const a = column.value(first), b = column.value(second);
      if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
      const order = typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b), "en", {numeric: true});
      return descending ? -order : order;
    }));
  };
  fill(rows);
  for (const column of columns) {
    const header = add(head, kind("th", column));
    if (!column.title) continue;
    add(header, "button", column.title);
    header.onclick = () => sort(column, header);
    if (column.title === sortBy) sort(column, header);
  }
}

// An end of a range is a time or, where the node is sustained, its lowest charge.
function endText(from, name) {
  const seconds = from?.[name + "_s"], charge = from?.[name + "_charge"];
  return seconds === undefined && charge !== undefined ? `sustained at ${quantity(charge, "%")}` : quantity(seconds, "s");
}

function endColumn(title, name, from) {
  const SUSTAINED = 1e18;
  const value = (row) => from(row)?.[name + "_s"] ?? (SUSTAINED * (1 + from(row)?.[name + "_charge"]) || undefined);
  return {title, unit: "s", value, text: (row) => endText(from(row), name)};
}

function barColumn(share, tint) {
  return {draw(cell, row) {
    Object.assign(add(cell, "div.bar").style, {width: `${100 * Math.min(1, share(row))}%`, background: tint(row)});
  }};
}
