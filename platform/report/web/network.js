// A run's nodes together: how they fare as a whole, and a table of each.
const soundLife = (node) => node.lifetime?.doubts ? undefined : node.lifetime;
const averageCurrent = (node) => soundLife(node)?.average_current_a ?? node.average_current_a;
const sortedValues = (nodes, value) => nodes.map(value).filter((each) => each !== undefined).sort((a, b) => a - b);

// For each value along the axis, how many nodes have no more than that.
function showSpread(parent, title, note, label, values, unit) {
  const MOST_POINTS = 500;
  const [unitSize, name] = unitFor(values.at(-1), unit), step = Math.ceil(values.length / MOST_POINTS);
  const points = values.map((value, index) => ({x: value / unitSize, y: index + 1, value}))
    .filter((point, index) => index % step === 0 || index === values.length - 1);
  new Chart(canvas(card(parent, title, note), note), {
    type: "line",
    data: {datasets: [{data: points, stepped: true, borderColor: colour(0), pointRadius: 0, borderWidth: 2}]},
    options: {
      interaction: {mode: "nearest", intersect: false},
      scales: {x: {type: "linear", title: {display: true, text: `${label} (${name})`}},
               y: {min: 0, max: values.length, title: {display: true, text: "Nodes"}}},
      plugins: {legend: {display: false}, tooltip: {callbacks: {title: ([{raw}]) => quantity(raw.value, unit)}}},
    },
  });
}

function showNetwork(parent, network, nodes) {
  const section = add(parent, "section.card.headline");
  const lives = sortedValues(nodes, (node) => soundLife(node)?.seconds);
  const doubted = nodes.filter((node) => node.lifetime?.doubts).length;
  figure(section, "Nodes", quantity(nodes.length, ""), "huge");
  if (doubted > 0) figure(section, "Lifetimes in doubt", quantity(doubted, ""));
  if (doubted === 0 && lives.length > 0) {
    figure(section, `First death, ${network.first_death.method}`, quantity(lives[0], "s"));
    if (lives.length > nodes.length / 2) figure(section, "Half have died by", quantity(lives[Math.ceil(nodes.length / 2) - 1], "s"));
  }
  if (network.packets > 0) figure(section, `Delivered, of ${quantity(network.packets, "")} packets`, quantity(network.delivery_ratio, "%"));
  if (network.retries > 0) figure(section, "Retries", quantity(network.retries, ""));
  if (network.mean_latency_s) figure(section, "Mean latency", quantity(network.mean_latency_s, "s"));

  const cards = add(parent, "div.cards");
  const currents = sortedValues(nodes.filter((node) => !node.lifetime?.doubts), averageCurrent);
  const leftOut = doubted > 0 ? " Those in doubt are left out." : "";
  if (lives.length > 1) showSpread(cards, "When the nodes die", "How many have died by each age." + leftOut, "Age", lives, "s");
  if (currents.length > 1)
    showSpread(cards, "What the nodes draw", "How many draw no more than each current." + leftOut, "Average current", currents, "A");
}

// The page of a large network has only a few figures for most nodes, and those cannot be chosen.
function showAllNodes(parent, nodes, choose) {
  const FEW = 20;
  const isWhole = (node) => "components" in node, whole = nodes.filter(isWhole).length;
  const section = card(parent, "All nodes", "The page opens with one in doubt, or else with the one that dies first. Choose a name to see another." +
    (whole < nodes.length ? ` It has the details of ${whole}, the first few and those that fare worst; results.json has them all.` : ""));
  const columns = [
    {title: "Node", value: (node) => node.name, draw(cell, node) {
      if (isWhole(node)) add(cell, "button", node.name).onclick = () => choose(node);
      else cell.append(node.name);
    }},
    {title: "Lifetime", unit: "s", value: (node) => soundLife(node)?.seconds,
     text: (node) => node.lifetime?.doubts ? `in doubt: ${node.lifetime.doubts.join(", ")}` : node.lifetime?.sustained && "sustained"},
    ...nodes.some((node) => soundLife(node)?.sensitivity)
      ? [endColumn("At worst", "figures_low", soundLife), endColumn("At best", "figures_high", soundLife)] : [],
    ...nodes.some((node) => "uptime" in node) ? [{title: "Uptime", unit: "%", value: (node) => node.uptime}] : [],
    {title: "Average current", unit: "A", value: averageCurrent},
    {title: "Peak current", unit: "A", value: (node) => node.peak_current_a},
    {title: "Frames sent", unit: "", value: (node) => node.radio?.frames_sent},
    {title: "Delivered", unit: "%", value: (node) => node.radio?.delivery_ratio},
  ];
  const search = nodes.length > FEW ? add(section, "input") : undefined;
  const holder = add(section, "div");
  const fill = (wanted) => {
    holder.replaceChildren();
    sortableTable(holder, columns, nodes.filter((node) => node.name.includes(wanted)));
  };
  if (search) Object.assign(search, {type: "search", placeholder: "Find a name", ariaLabel: "Find a name", oninput: () => fill(search.value)});
  fill("");
}
