// Traces, and the reports as a browser draws them.
#include <unistd.h>

#include <sstream>

#include "tests/cli/program_test.h"

namespace motevp::test {
namespace {

using testing::HasSubstr;

class Outputs : public ProgramTest {
 protected:
  void add_second_node() const {
    append("s.yaml", "  =b: {board: stm32f407, firmware: sensor-node, radio: xbee-s1, params: {period: 300 ms}}\n");
  }

  // Loads the page with no network, and returns what `script` then returns, as JSON.
  Results in_browser(const std::string& page, const std::string& script) const {
    std::string html = read_file(page);
    html.insert(html.find("<title>"), "<script>const errors = []; onerror = (text) => errors.push(text);</script>");
    html += "<script>const found = (() => {" + script +
            "})(); Object.assign(found, {errors: errors.join(), title: document.title});"
            "document.documentElement.textContent = JSON.stringify(found).replace(/[<>&]/g, '_');</script>";
    std::vector<std::string> words = {"chromium",
                                      "--headless",
                                      "--disable-gpu",
                                      "--disable-quic",
                                      "--no-first-run",
                                      "--disable-background-networking",
                                      "--disable-component-update",
                                      "--disable-sync",
                                      "--host-resolver-rules=MAP * ~NOTFOUND",
                                      "--window-size=1280,900",
                                      "--dump-dom",
                                      "--user-data-dir=" + (folder.path() / "browser").string(),
                                      folder.write("page.html", html)};
    if (geteuid() == 0) words.emplace_back("--no-sandbox");  // it will not start as root otherwise
    const std::string out = run_program(words).out;
    const size_t start = std::min(out.find('{'), out.size());
    Results found = from_json(out.substr(start, out.rfind('}') + 1 - start), {out.substr(0, 200)});
    EXPECT_EQ(found.text("errors"), "");
    return found;
  }
};

TEST_F(Outputs, TracesChangeNoResultAndAddUpToIt) {
  add_second_node();
  const std::string plain = output_of("run s.yaml --json");
  EXPECT_EQ(output_of("run s.yaml --json --out o --trace power,vcd --trace perfetto"), plain);
  const Results results = from_json(plain, {});

  std::map<std::string, Row> latest;
  std::map<std::string, double> joules;
  double previous = 0;
  for (const Row& row : read_csv("o/power.csv")) {
    const double time = std::stod(row.at("time_s"));
    EXPECT_GE(time, std::exchange(previous, time));
    Row& before = latest[row.at("node")];
    if (!before.empty())
      joules[row.at("node")] += std::stod(before.at("power_w")) * (time - std::stod(before.at("time_s")));
    before = row;
  }
  EXPECT_NEAR(joules["a"] / results.number("nodes.a.energy_j"), 1, 1e-7);
  EXPECT_NEAR(joules["'=b"] / results.number("nodes.=b.energy_j"), 1, 1e-7);

  const Results timeline = read_json("o/timeline.json");
  double sending_us = 0;
  for (const Results& event : timeline.find("traceEvents")->children()) {
    if (event.text("name") == "tx" && event.number("pid") == 1) sending_us += event.number("dur");
  }
  EXPECT_GT(sending_us, 0);
  EXPECT_NEAR(sending_us / 1e6, results.number("nodes.a.components.radio.states.tx.time_s"), 1e-9);

  std::istringstream vcd(read_file("o/signals.vcd"));
  int64_t time = -1, sendings = 0;
  for (std::string line; std::getline(vcd, line);) {
    if (line.rfind("stx ", 0) == 0) ++sendings;
    if (line[0] != '#') continue;
    const int64_t before = std::exchange(time, std::stoll(line.substr(1)));
    EXPECT_GT(time, before);
  }
  EXPECT_EQ(time, 5'000'000'000);
  EXPECT_EQ(sendings, results.number("nodes.a.components.radio.states.tx.entries") +
                          results.number("nodes.=b.components.radio.states.tx.entries"));
  EXPECT_THAT(vcd.str(), HasSubstr(" PB12 $end"));
}

TEST_F(Outputs, AWindowHoldsJustThatPartOfATrace) {
  output_of("run s.yaml --out all --trace power,pcap");
  output_of("run s.yaml --out part --trace power,pcap --trace-window 3s..4s");
  std::vector<Row> expected;
  for (Row row : read_csv("all/power.csv")) {
    const double time = std::stod(row["time_s"]);
    if (time <= 3) {
      row["time_s"] = "3.000000000";
      expected.clear();
    }
    if (time < 4) expected.push_back(row);
  }
  expected.emplace_back(Row(expected.back()))["time_s"] = "4.000000000";
  ASSERT_GT(expected.size(), 10U);
  EXPECT_EQ(read_csv("part/power.csv"), expected);
  constexpr size_t kPcapHeader = 24;
  const std::string frames = read_file("part/air.pcap").substr(kPcapHeader);
  EXPECT_THAT(frames.size(), testing::AllOf(testing::Gt(0U), testing::Lt(read_file("all/air.pcap").size() / 2)));
  EXPECT_THAT(read_file("all/air.pcap"), HasSubstr(frames));
}

TEST_F(Outputs, ARunsReportDrawsZoomsAndKeepsTextAsText) {
  if (!on_path("chromium")) GTEST_SKIP() << "Chromium is not installed; ./do extras installs it";
  append("s.yaml",
         "  \"<script>document.title = 'taken'</script>\": {board: stm32f407, firmware: own.elf}\nname: <b>x</b>\n");
  output_of("run s.yaml --out o --set until=8s");
  const Results page = in_browser("o/report.html", R"(
    const element = document.getElementById("wake-up"), chart = Chart.getChart(element), box = element.getBoundingClientRect();
    const span = () => chart.scales.x.max - chart.scales.x.min, whole = span();
    for (const [type, x] of [["mousedown", 300], ["mousemove", 400], ["mouseup", 400]]) {
      element.dispatchEvent(new MouseEvent(type, {clientX: box.left + x, clientY: box.top + 50, bubbles: true}));
    }
    const first = {headline: document.querySelector(".huge").textContent, scale: chart.scales.y.type, whole,
                   zoom: whole / span(), charts: document.querySelectorAll("canvas").length,
                   states: data.wake_ups.a.states.radio.map(([, state]) => state).join()};
    [...document.querySelectorAll("td button")].at(-1).click();
    return {...first, markup: main.querySelectorAll("script, b").length, text: main.textContent};)");
  const double days = read_json("o/results.json").number("nodes.a.lifetime.seconds") / 86400;
  EXPECT_THAT(page.text("headline"), testing::EndsWith(" days"));
  EXPECT_NEAR(std::stod(page.text("headline")) / days, 1, 1e-3);
  EXPECT_EQ(page.text("scale"), "logarithmic");
  EXPECT_EQ(page.number("charts"), 2);
  EXPECT_LT(page.number("whole"), 0.5);
  EXPECT_THAT(page.text("states"), testing::MatchesRegex("sleep,.*tx.*,sleep"));
  EXPECT_GT(page.number("zoom"), 5);
  EXPECT_EQ(page.number("markup"), 0);
  EXPECT_EQ(page.text("title"), "_b_x_/b_ - motevp");
  EXPECT_THAT(page.text("text"), HasSubstr("Energy of _script_document.title"));
  EXPECT_THAT(page.text("text"), HasSubstr("=1+1 _/script__script_document.title"));
}

TEST_F(Outputs, ALargeNetworkShowsItsWorstNodesInFullAndTheRestInBrief) {
  if (!on_path("chromium")) GTEST_SKIP() << "Chromium is not installed; ./do extras installs it";
  folder.write("n.yaml", R"(until: 12 s
nodes:
  a: {count: 230, board: cc1310, firmware: sensor-node, params: {period: 4 s}}
  busy: {board: cc1310, firmware: sensor-node, params: {period: 500 ms}, battery: alkaline-2aa}
)");
  const std::string summary = output_of("run n.yaml --out o");
  EXPECT_THAT(summary, testing::AllOf(HasSubstr("\n  busy "), HasSubstr("These 20 of the 231 nodes fare worst")));
  const Results page = in_browser("o/report.html", R"(
    const table = () => main.lastElementChild, count = (what) => table().querySelectorAll(what).length;
    const first = {rows: count("tbody tr"), whole: count("td button"), text: main.textContent};
    Object.assign(table().querySelector("input"), {value: "a-23"}).oninput();
    return {...first, found: count("tbody tr")};)");
  EXPECT_EQ(page.number("rows"), 231);
  EXPECT_THAT(page.number("whole"), testing::AllOf(testing::Ge(200), testing::Le(216)));
  EXPECT_THAT(page.text("text"), testing::AllOf(HasSubstr("Nodes231"), HasSubstr("Lifetime of busy")));
  EXPECT_EQ(page.number("found"), 2);
}

TEST_F(Outputs, AChartMeasuresShowsComponentsAndSavesAsSvg) {
  if (!on_path("chromium")) GTEST_SKIP() << "Chromium is not installed; ./do extras installs it";
  output_of("run s.yaml --out o --set until=8s");
  const Results page = in_browser("o/report.html", R"(
    const element = document.getElementById("wake-up"), chart = Chart.getChart(element);
    const [[from], [to]] = data.wake_ups.a.states.radio.slice(data.wake_ups.a.states.radio.findIndex(([, state]) => state === "tx"));
    const box = element.getBoundingClientRect();
    for (const x of [200, 400]) for (const type of ["mousedown", "mouseup", "click"])
      element.dispatchEvent(new MouseEvent(type, {clientX: box.left + x, clientY: box.top + 100, bubbles: true}));
    const radio = chart.data.datasets.find((line) => line.label === "radio");
    const svg = new DOMParser().parseFromString(chartAsSvg(chart), "image/svg+xml");
    return {clicked: chart.tools.textContent, sending: chart.readCursors(from, to), radio: valueAlong(radio, (from + to) / 2),
            root: svg.documentElement.tagName, words: svg.documentElement.textContent,
            longest: Math.max(...[...svg.querySelectorAll("path")].map((path) => path.getAttribute("d").split("L").length))};)");
  EXPECT_THAT(page.text("clicked"), HasSubstr("From A to B"));
  const Results results = read_json("o/results.json");
  const double frame_ms = 1e3 * results.number("nodes.a.components.radio.states.tx.time_s") /
                          results.number("nodes.a.components.radio.states.tx.entries");
  EXPECT_NEAR(std::stod(page.text("sending").substr(std::string("From A to B: ").size())), frame_ms, 0.01);
  EXPECT_NEAR(page.number("radio"), 45e-3, 1e-4);  // the part file's, at +8 dBm
  EXPECT_EQ(page.text("root"), "svg");
  EXPECT_THAT(page.text("words"), testing::AllOf(HasSubstr("mA"), HasSubstr("idle")));
  EXPECT_GT(page.number("longest"), 20);
}

// Switching the FPGA off saves current all the time, and costs a configuration at each wake-up.
TEST_F(Outputs, ASweepMarksWhereLinesCrossAndNamesTheBestPointThatMeetsExpect) {
  if (!on_path("chromium")) GTEST_SKIP() << "Chromium is not installed; ./do extras installs it";
  folder.write("f.yaml", R"(until: 65 s
nodes:
  a:
    board: stm32f407
    firmware: sensor-node
    params: {period: 1 s, crypto: accelerator, fpga_idle: power-off}
    radio: xbee-s2c
    accelerator: {fpga: ice40up5k, core: aes-ccm, impl: model}
expect: [{key: base_station.frames_verified, at_least: 30}]
)");
  const std::string idle = "nodes.a.params.fpga_idle=";
  output_of("sweep f.yaml --vary nodes.a.params.period=250ms,1s,16s --vary " + idle + "power-off,stay-on --out o");
  const Results page = in_browser("o/report.html", R"(
    return {best: document.querySelector(".headline").textContent, crossing: document.querySelector(".crossing").textContent,
            at: findCrossings(seriesAlong(0), axes[0], 0)[0].x};)");
  EXPECT_THAT(page.text("best"), testing::ContainsRegex("meets the exp.*period 1s.*Regardless.*period 16s"));
  EXPECT_THAT(page.text("crossing"), testing::ContainsRegex("Below it, .*stay-on is better; above it, .*power-off"));
  const auto joules = [&](const char* choice) {
    const std::string period = std::to_string(static_cast<int>(1e3 * page.number("at"))) + "ms";
    return from_json(output_of("run f.yaml --json --set nodes.a.params.period=" + period + " --set " + idle + choice),
                     {})
        .number("nodes.a.energy_j");
  };
  EXPECT_NEAR(joules("power-off") / joules("stay-on"), 1, 0.02);
  const std::vector<Row> rows = read_csv("o/sweep.csv");
  EXPECT_EQ(rows.front().at("nodes.a.params.period_s"), "0.25");
  EXPECT_EQ(rows.front().at("unmet"), "");
  EXPECT_THAT(rows.back().at("unmet"), HasSubstr("base_station.frames_verified is"));
}

TEST_F(Outputs, ASweepsReportSortsAndFindsTheParetoFront) {
  if (!on_path("chromium")) GTEST_SKIP() << "Chromium is not installed; ./do extras installs it";
  motevp(
      "sweep s.yaml --vary nodes.a.params.period=1s,250ms,500ms,<i> --vary nodes.a.battery.capacity=1Ah,2Ah --out o");
  const Results page = in_browser("o/report.html", R"(
    const column = (at) => [...document.querySelectorAll("tbody tr")].map((row) => row.children[at].textContent);
    const best = column(0)[0] + " " + column(1)[0];
    document.querySelector("th button").click();
    const front = Chart.getChart("pareto").data.datasets[0].data.map((point) => describe(point.row)).join("; ");
    return {best, sorted: column(0).join(), front, charts: document.querySelectorAll("canvas").length,
            bad: document.querySelectorAll("tr.bad").length, markup: main.querySelectorAll("i").length};)");
  EXPECT_EQ(page.text("best"), "1s 2Ah");
  EXPECT_EQ(page.text("sorted"), "250ms,250ms,500ms,500ms,1s,1s,_i_,_i_");
  EXPECT_EQ(page.text("front"), "period 250ms, capacity 2Ah; period 500ms, capacity 2Ah; period 1s, capacity 2Ah");
  EXPECT_EQ(page.number("charts"), 3);
  EXPECT_EQ(page.number("bad"), 2);
  EXPECT_EQ(page.number("markup"), 0);
}

}  // namespace
}  // namespace motevp::test
