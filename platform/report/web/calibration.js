// The page of a calibration.
const fitted = data.results, captured = fitted.capture;

add(main, "h1", `${fitted.name}: calibration of '${fitted.node}' against ${captured.file}`);
add(main, "p.faint", `${quantity(captured.samples, "")} samples over ${quantity(captured.duration_s, "s")}, read as ${captured.read_as}.`);
if (fitted.refused) {
  card(main, "This is not a capture of that node", `Nothing was fitted: ${fitted.refused}.`).classList.add("warnings");
} else {
  const section = add(main, "section.card.headline");
  figure(section, "Charge out of place, after fitting", quantity(fitted.error_after, "%"), "huge");
  figure(section, "Before", quantity(fitted.error_before, "%"));
  figure(section, "Wake-ups", quantity(fitted.alignment.wake_ups, ""));
  if (fitted.alignment.wake_ups > 1) figure(section, "Its period, against the scenario's", `${Math.round(1e6 * fitted.alignment.drift)} ppm`);
}
if (data.chart.current) {
  const components = Object.keys(data.chart.states ?? {});
  showWakeUp(main, data.chart, components, (name) => colour(components.includes(name) ? components.indexOf(name) : name === "After" ? 1 : 4));
}
if (!fitted.refused) {
  const value = (key) => ({unit: "", value: ([, entry]) => entry[key], text: ([, entry]) => quantity(entry[key], entry.unit)});
  sortableTable(card(main, "Fitted figures"), [
    {title: "Figure", value: ([name]) => name},
    {title: "Before", ...value("before")},
    {title: "After", ...value("after")},
    {title: "Change", unit: "%", value: ([, entry]) => entry.after / entry.before - 1},
    ...Object.values(fitted.figures).some((entry) => entry.together_with)
      ? [{title: "Cannot be told from", value: ([, entry]) => entry.together_with}] : [],
  ], Object.entries(fitted.figures));
  add(card(main, "Overrides", `Paste this under the node '${fitted.node}'.`), "pre.console", fitted.overrides);
  sortableTable(card(main, "What the capture cannot determine", "These stay as they are."), [
    {title: "Figure", value: ([name]) => name},
    {title: "Why", value: ([, why]) => why},
  ], Object.entries(fitted.undetermined), {sortBy: "Why"});
}
