#include "platform/report/html.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "platform/config/catalog.h"
#include "platform/io/json.h"
#include "platform/io/markup.h"
#include "platform/io/text_file.h"
#include "platform/io/tree.h"
#include "platform/report/crowd.h"
#include "platform/report/summary.h"
#include "platform/simulation/lifetime/standing.h"

namespace motevp {
namespace {

std::string web_file(const char* name) { return read_bytes(data_folder() / "report" / name, size_t{8} << 20); }

// With no '<', nothing in it can end its element. JSON holds that sign only within strings, and a raw line end never.
std::string embeddable_json(const Results& data) {
  std::istringstream lines(replaced(to_json(data), "<", "\\u003c"));
  std::string text;
  for (std::string line; std::getline(lines, line);) text += trimmed(line);
  return text;
}

std::string make_page(const std::string& title, const Results& data, const std::string& plain,
                      const std::string& scripts) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{} - motevp</title>
<style>{}</style>
</head>
<body>
<noscript><pre>{}</pre></noscript>
<main></main>
<script type="application/json" id="data">{}</script>
<script>{}</script>
<script>{}{}</script>
</body>
</html>
)",
                     escape_markup(title), web_file("page.css"), escape_markup(plain), embeddable_json(data),
                     web_file("chart.min.js"), web_file("common.js") + web_file("chart_tools.js"), scripts);
}

// A node's whole results take about 16 kB, which for 10,000 would make a page that is too large to pass around.
void copy_nodes(const Results& nodes, const Results& wake_ups, Results& into) {
  const std::vector<const Results*> pressing = most_pressing(nodes, kMostNodesShown);
  const std::set<const Results*> whole(pressing.begin(), pressing.end());
  for (const Results& node : nodes.children()) {
    const bool is_whole = whole.count(&node) != 0 || wake_ups.find(node.key()) != nullptr;
    (is_whole ? copy_results : copy_in_brief)(node, into.add(node.key()));
  }
}

}  // namespace

std::string run_page(const Results& results, const Results& wake_ups, const std::string& summary) {
  Results data;
  for (const Results& section : results.children()) {
    Results& copy = data["results"][section.key()];
    section.key() == "nodes" ? copy_nodes(section, wake_ups, copy) : copy_results(section, copy);
  }
  copy_results(wake_ups, data["wake_ups"]);
  return make_page(results.text("name"), data, summary,
                   web_file("wake_up.js") + web_file("network.js") + web_file("run.js"));
}

std::string calibration_page(const Results& results, const Results& chart, const std::string& summary) {
  Results data;
  copy_results(results, data["results"]);
  copy_results(chart, data["chart"]);
  return make_page(results.text("name"), data, summary, web_file("wake_up.js") + web_file("calibration.js"));
}

std::string sweep_page(const Results& sweep) {
  return make_page(sweep.text("name"), sweep, "This page needs JavaScript. Its numbers are in sweep.csv.",
                   web_file("sweep.js"));
}

void add_headline_figures(const Results& results, Results& figures) {
  const auto keep_highest = [&](const std::string& key, double value) {
    Results& figure = figures[key];
    figure.set(figure.is_number() ? std::max(figure.number(), value) : value);
  };
  const auto keep_lowest = [&](const std::string& key, const Results* value) {
    if (value == nullptr) return;
    Results& figure = figures[key];
    figure.set(figure.is_number() ? std::min(figure.number(), value->number()) : value->number());
  };
  const auto keep_mean = [&](const std::string& key, const Results* total, const Results* count) {
    if (total != nullptr && count != nullptr && count->number() > 0)
      keep_highest(key, total->number() / count->number());
  };
  write_range_of_first_death(*results.find("nodes"), figures);
  for (const Results& node : results.find("nodes")->children()) {
    if (const Results* life = node.find("lifetime.seconds")) {
      if (figures.find("lifetime") == nullptr || life->number() < figures.number("lifetime")) {
        figures["lifetime"].set(life->number());
        figures["cause"].set(node.text("lifetime.cause") +
                             (node.find("lifetime.shelf_life_s") != nullptr ? ", past its shelf life" : ""));
      }
    }
    keep_lowest("lowest_charge", node.find("lifetime.lowest_charge"));
    keep_lowest("uptime", node.find("uptime"));
    keep_highest("average_current_a", average_current_of(node));
    for (const char* key : {"peak_current_a", "assumed_share"}) keep_highest(key, node.number(key));
    for (const auto& [group, counter] : {std::pair{"spans", "count"}, std::pair{"functions", "calls"}}) {
      const Results* entries = node.find(group);
      if (entries == nullptr) continue;
      for (const Results& entry : entries->children())
        keep_mean("latency:" + entry.key(), entry.find("time_s"), entry.find(counter));
    }
    keep_mean("latency:MCU run time per frame", node.find("components.mcu.states.run.time_s"),
              node.find("radio.frames_sent"));
    for (const auto& [key, value] : flatten(node)) {
      const std::string last = key.substr(key.rfind('.') + 1);
      if (value->is_number() && (last == "luts" || last == "flip_flops")) keep_highest("area:" + last, value->number());
    }
  }
}

}  // namespace motevp
