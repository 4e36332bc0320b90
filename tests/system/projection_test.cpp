// `until: settled` against `until: empty`, with real firmware.
#include "tests/system/duty_cycle.h"

namespace motevp::test {
namespace {

struct Life {
  const char* name;
  const char* node;
};

void PrintTo(const Life& life, std::ostream* out) { *out << life.name; }

class WholeLifeTest : public testing::TestWithParam<Life> {};

TEST_P(WholeLifeTest, ProjectionIsWithinTwoPercentAndInsideItsBounds) {
  const Scratch scratch;
  const auto scenario = duty_cycle_scenario(scratch, GetParam().node);
  const Results projected = results_of(scenario, {"until=settled"});
  const Results executed = results_of(scenario, {"until=empty"});
  const Results& guess = *projected.find("nodes.n.lifetime");
  const Results& truth = *executed.find("nodes.n.lifetime");
  const double life = truth.number("seconds");
  std::printf("%.1f d, ending by %s with %.1f %% left; projected from %.1f d: %+.2f %% (%+.2f to %+.2f %%)\n",
              life / 86400, truth.text("cause").c_str(), truth.number("charge_left") * 100,
              projected.number("simulated_s") / 86400, (guess.number("seconds") / life - 1) * 100,
              (guess.number("low_s") / life - 1) * 100, (guess.number("high_s") / life - 1) * 100);
  EXPECT_EQ(projected.text("stop_reason"), "settled");
  EXPECT_THAT(projected.find("warnings")->children(), testing::IsEmpty());
  EXPECT_EQ(guess.text("method"), "projected");
  EXPECT_EQ(truth.text("method"), "simulated");
  EXPECT_EQ(guess.text("cause"), truth.text("cause"));
  EXPECT_NEAR(guess.number("seconds") / life, 1, 0.02);
  EXPECT_LE(guess.number("low_s"), life);
  EXPECT_GE(guess.number("high_s"), life);
}

INSTANTIATE_TEST_SUITE_P(
    Nodes, WholeLifeTest,
    testing::Values(Life{"Steady", R"(params: {period_ms: 300000, pulse_us: 500000}, battery: alkaline-2aa,
                        devices: {radio_like: {part: load, pin: PD12, current: 40 mA}})"},
                    Life{"DailyJob", R"(params: {period_ms: 600000, pulse_us: 900000, daily_pulses: 300},
                        battery: alkaline-2aa, devices: {radio_like: {part: load, pin: PD12, current: 40 mA}})"},
                    Life{"WeeklyAlarm", R"(params: {period_ms: 600000, pulse_us: 900000, daily_pulses: 600,
                        alarm_b: 0x46000000}, battery: alkaline-2aa,
                        devices: {radio_like: {part: load, pin: PD12, current: 40 mA}})"},
                    Life{"SlowsDown", R"(params: {period_ms: 120000, pulse_us: 900000, slow_under_mv: 2500},
                        battery: alkaline-2aa, supply: {regulator: none},
                        devices: {radio_like: {part: load, pin: PD12, current: 100 mA}})"},
                    Life{"CoinCell", R"(params: {period_ms: 120000, pulse_us: 4000}, battery: cr2032,
                        supply: {regulator: none}, devices: {radio_like: {part: load, pin: PD12, current: 25 mA}})"},
                    Life{"CoinCellWithCapacitor", R"(params: {period_ms: 120000, pulse_us: 4000}, battery: cr2032,
                        supply: {regulator: none, capacitor: 470 uF},
                        devices: {radio_like: {part: load, pin: PD12, current: 25 mA}})"}),
    [](const auto& life) { return life.param.name; });

TEST(SurveyTest, CoversAPeriodOfSensorNodeThatIsLongerThanItself) {
  const Scratch scratch;
  for (const std::string node : {"params: {period: 30 d, sleep: standby}, battery: li-socl2-aa",
                                 "params: {period: 49 d}, battery: alkaline-2aa"}) {
    const auto scenario = scratch.write(
        "node.yaml", "nodes: {n: {board: stm32f407, firmware: sensor-node, radio: xbee-s2c, " + node + "}}");
    const double life = results_of(scenario, {"until=empty"}).number("nodes.n.lifetime.seconds");
    const Results projected = results_of(scenario, {"until=settled"});
    EXPECT_NEAR(projected.number("nodes.n.lifetime.seconds") / life, 1, 0.02) << node;
    EXPECT_LE(projected.number("nodes.n.lifetime.low_s"), life);
    EXPECT_GE(projected.number("nodes.n.lifetime.high_s"), life);
  }
}

TEST(SurveyTest, SaysWhenAnAlarmLiesBeyondIt) {
  const Scratch scratch;
  // Alarm B is for the 28th of the month, 27 days from the start.
  const auto scenario =
      duty_cycle_scenario(scratch, "params: {period_ms: 600000, alarm_b: 0x28000000}, battery: alkaline-2aa");
  for (const char* until : {"until=settled", "until=2 d"}) {
    EXPECT_THAT(to_json(*results_of(scenario, {until}).find("warnings")), testing::ContainsRegex("648 h.*unseen-job"));
  }
}

TEST(LimitsTest, ABatteryOutsideWhatIsModelledWarns) {
  const Scratch scratch;
  const auto scenario = duty_cycle_scenario(scratch, "battery: cr2032");
  const auto warnings = [&](const std::string& setting) {
    return to_json(*results_of(scenario, {"until=1 min", setting}).find("warnings"));
  };
  EXPECT_THAT(warnings("temperature=-40 degC"), testing::HasSubstr("so those at -20 degC stand in"));
  EXPECT_THAT(warnings("temperature=-20 degC"), testing::Not(testing::HasSubstr("battery 'cr2032'")));
  EXPECT_THAT(warnings("temperature=-20 degC"), testing::Not(testing::HasSubstr("limiting_current")));
  EXPECT_THAT(warnings("nodes.n.supply.capacitor=50 F"), testing::HasSubstr("holds 18 %"));  // 149 C of 810 C
  EXPECT_THAT(warnings("nodes.n.supply.capacitor=1 F"), testing::Not(testing::HasSubstr("large-capacitor")));
}

TEST(LimitsTest, ANodeThatDiesAtItsFirstPulseHasNothingToHalve) {
  const Scratch scratch;
  const auto scenario = duty_cycle_scenario(scratch, "battery: cr2032, radio: xbee-s2c");
  const Results results = results_of(scenario, {});
  EXPECT_LT(results.number("nodes.n.lifetime.seconds"), 1);
  EXPECT_EQ(results.find("nodes.n.lifetime.if_halved_s"), nullptr);
}

TEST(BudgetTest, FirmwareThatNeverRestsIsProjectedFromItsBudgetWithAWarning) {
  const Scratch scratch;
  const auto scenario = duty_cycle_scenario(scratch, R"(params: {loops: 4000000000},
      battery: {part: lipo, self_discharge: 0 %, cutoff: 2 V}, supply: {regulator: ldo, voltage: 3 V})");
  const Results results = results_of(scenario, {"instruction_budget=150000000"});
  EXPECT_THAT(results.find("warnings")->children().front().text(), testing::EndsWith("[short-survey]"));
  EXPECT_NEAR(results.number("nodes.n.lifetime.seconds") / (3600 / 7e-3), 1, 0.02);  // 1 Ah at 7 mA
}

}  // namespace
}  // namespace motevp::test
