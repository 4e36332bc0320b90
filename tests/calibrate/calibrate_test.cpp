// A node with changed figures plays the bench. `calibrate` is given the node as it was, and must find the changes.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "platform/calibrate/charge_curve.h"
#include "platform/io/json.h"
#include "tests/support/scenario_run.h"

namespace motevp::test {
namespace {

using testing::HasSubstr;

const std::string kNode = R"(until: 14 s
nodes:
  a:
    board: stm32f407
    firmware: sensor-node
    params: {period: 2 s, crypto: software, sleep: stop}
    radio: xbee-s2c
)";

struct Change {
  const char* figure;
  double value;
  const char* unit;
};
constexpr Change kChanges[] = {{"mcu.stop.current.low_power_flash_off", 400e-6, "A"},
                               {"radio.idle.current.boost", 26e-3, "A"},
                               {"radio.tx.current", 58e-3, "A"},
                               {"radio.wake.time.hibernate", 13e-3, "s"}};

std::vector<std::string> changed() {
  std::vector<std::string> settings;
  for (const auto& [figure, value, unit] : kChanges)
    settings.push_back(fmt::format("nodes.a.figures.{}={} {}", figure, value, unit));
  return settings;
}

// As a PPK2 exports it: for 6.7 s, with a clock 0.3 % slow, and with noise of 2 % and 20 uA.
std::string sampled(const std::string& power_csv, double start = 4.3) {
  constexpr double kInterval = 2e-4, kDrift = 1.003;
  const double end = start + 6.7;
  calibrate::ChargeCurve curve;
  std::istringstream rows(power_csv);
  std::string row;
  std::getline(rows, row);
  EXPECT_THAT(row, testing::StartsWith("time_s,node,current_a"));
  double amps = 0;
  while (std::getline(rows, row)) {
    curve.extend(std::stod(row), amps);
    amps = std::stod(row.substr(row.find(",a,") + 3));
  }
  curve.extend(end + 1, amps);
  std::mt19937 random(1);
  std::normal_distribution<double> noise;
  std::string text = "Timestamp(ms),Current(uA)\n";
  for (int sample = 0; start + sample * kInterval * kDrift < end; ++sample) {
    const double from = start + sample * kInterval * kDrift;
    const double level = curve.mean(from, from + kInterval * kDrift) * (1 + 0.02 * noise(random));
    text += fmt::format("{:.2f},{:.3f}\n", sample * kInterval * 1e3, level * 1e6 + 20 * noise(random));
  }
  return text;
}

class Calibrating : public testing::Test {
 protected:
  Finished calibrate(std::vector<std::string> more) const {
    more.insert(more.begin(), {"calibrate", scenario, capture});
    return run_motevp(more);
  }

  Scratch folder;
  std::string scenario = folder.write("node.yaml", kNode);
  std::string capture =
      folder.write("bench.csv", sampled(ScenarioRun(kNode, changed(), {"--trace", "power"}).file("power.csv")));
};

TEST_F(Calibrating, RecoversChangedFiguresAndPredictsAnotherPeriod) {
  const Finished run = calibrate({"--json", "--out", folder.path() / "out"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const Results results = from_json(run.out, {});
  for (const auto& [figure, value, unit] : kChanges)
    EXPECT_NEAR(results.number(fmt::format("figures.{}.after", figure)) / value, 1, 0.03) << figure;
  EXPECT_NEAR(results.number("alignment.drift"), -0.003, 3e-4);
  EXPECT_LT(results.number("error_after"), results.number("error_before") / 5);
  EXPECT_NE(results.find("undetermined.radio.sleep.current.hibernate"), nullptr) << "it hides under the MCU's";

  std::string calibrated = kNode;
  std::istringstream lines(read_file(folder.path() / "out/figures.yaml"));
  for (std::string line; std::getline(lines, line);) calibrated += "    " + line + '\n';
  EXPECT_THAT(calibrated, HasSubstr("basis: measured"));
  for (const char* period : {"nodes.a.params.period=200ms", "nodes.a.params.period=7s"}) {
    std::vector<std::string> bench = changed();
    bench.emplace_back(period);
    EXPECT_NEAR(ScenarioRun(calibrated, {period})["nodes.a.energy_j"] / ScenarioRun(kNode, bench)["nodes.a.energy_j"],
                1, 0.03);
  }
}

TEST_F(Calibrating, FitsOnlyTheFiguresThatAreNamed) {
  const Finished run = calibrate({"--json", "--fit", "radio.idle.current,radio.wake.time,radio.tx.current"});
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const Results results = from_json(run.out, {});
  EXPECT_EQ(results.find("figures")->children().size(), 3U) << run.out;
  EXPECT_NEAR(results.number("figures.radio.idle.current.before"), 31e-3, 1e-6);
  EXPECT_THAT(calibrate({"--fit", "radio.tx.curent"}).err, HasSubstr("radio.tx.current"));
}

TEST_F(Calibrating, RefusesACaptureOfAnotherNode) {
  for (const char* other : {"nodes.a.params.period=3s", "nodes.a.radio=xbee-s1"}) {
    const std::string more = other == std::string("nodes.a.radio=xbee-s1") ? "80B" : "18B";
    const Finished run = calibrate({"--set", other, "--set", "nodes.a.params.payload=" + more});
    EXPECT_EQ(run.exit_code, 2) << other << run.out;
    EXPECT_THAT(run.err, HasSubstr("this is not a capture of the node 'a'"));
    EXPECT_THAT(run.out, testing::Not(HasSubstr("figures:")));
  }
}

// A CC1310's first wake-up has only 2 % more charge than the others, but all that it does comes a millisecond later.
TEST(CalibratingACc1310, ACaptureIsLaidOnThePowerOnOnlyIfItHoldsIt) {
  const std::string node = "until: 14 s\nnodes:\n  a: {board: cc1310, firmware: sensor-node, params: {period: 2 s}}\n";
  const std::string power =
      ScenarioRun(node, {"nodes.a.figures.radio.tx.current.high=16mA"}, {"--trace", "power"}).file("power.csv");
  const Scratch folder;
  for (const double start : {-0.5, 1.5}) {
    const Finished run =
        run_motevp({"calibrate", folder.write("node.yaml", node), folder.write("bench.csv", sampled(power, start)),
                    "--json", "--fit", "radio.tx.current.high,sensor.conversion.time"});
    ASSERT_EQ(run.exit_code, 0) << run.err;
    const Results results = from_json(run.out, {});
    EXPECT_NEAR(results.number("alignment.offset_s"), start, 0.01);
    // The part file is for 3.6 V, and the node sends at 10 dBm on 3.3 V.
    EXPECT_NEAR(results.number("figures.radio.tx.current.high.before"), 13.4e-3, 1e-6);
    EXPECT_NEAR(results.number("figures.radio.tx.current.high.after"), 16e-3 * 3.3 / 3.6, 0.2e-3);
    EXPECT_NEAR(results.number("figures.sensor.conversion.time.after"), 2e-3, 0.03e-3);
    EXPECT_LT(results.number("error_after"), 0.03);
  }
}

}  // namespace
}  // namespace motevp::test
