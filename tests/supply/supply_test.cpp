#include "tests/supply/supply_bench.h"

namespace motevp::test {
namespace {

Circuit regulated(Circuit circuit, const Part& regulator) {
  circuit.regulator.emplace(with(regulator, "quiescent.current", Unit::kAmpere, 10e-6), 3.3);
  return circuit;
}

TEST_F(SupplyTest, ALoadLowersTheVoltageAndEmptiesTheCellOnTime) {
  build(on_battery(flat_cell(36, 3, 10)));
  draw(0.01);
  sleep(2_h);
  EXPECT_DOUBLE_EQ(rail_volts(), 2.9);
  EXPECT_EQ(supply->failure(), Failure::kEmpty);
  EXPECT_NEAR(to_seconds(node.now()), 3600, 0.01);
  EXPECT_NEAR(to_joules(meter.energy()), 2.9 * 36, 1e-3);
  EXPECT_EQ(supply->loss_joules(), 0);
}

TEST_F(SupplyTest, ALinearRegulatorBurnsTheDifferenceAndDropsOut) {
  build(regulated(on_battery(flat_cell(1000, 3.5, 0)), with(load_part("ldo"), "dropout_resistance", Unit::kOhm, 2)));
  draw(0.01);
  sleep(10_s);
  EXPECT_DOUBLE_EQ(rail_volts(), 3.3);
  EXPECT_NEAR(supply->loss_joules(), (0.2 * 0.01 + 3.5 * 10e-6) * 10, 1e-9);
  draw(0.2);
  EXPECT_DOUBLE_EQ(rail_volts(), 3.1);
}

TEST_F(SupplyTest, ABoostTakesItsPowerThroughTheCellsResistance) {
  build(regulated(on_battery(flat_cell(1000, 2.50002, 2)), with(load_part("boost"), "efficiency", Unit::kRatio, 0.66)));
  draw(0.1);  // 0.5 W in: 0.25 A at 2 V
  sleep(1_s);
  EXPECT_NEAR(to_volts(supply->battery_rail().voltage()), 2, 2e-6);
  EXPECT_NEAR(input_amps(), 0.25001, 1e-6);
  EXPECT_NEAR(supply->peak_amps(), 0.25001, 1e-6);
  draw(0.16);  // 0.8 W, and the cell can give 0.78 W at most
  sleep(1_s);
  EXPECT_EQ(supply->failure(), Failure::kBrownOut);
  EXPECT_EQ(node.now(), 1_s);
}

TEST_F(SupplyTest, ABuckTakesLessCurrentThanItGives) {
  build(regulated(on_battery(flat_cell(1000, 6, 0)), with(load_part("buck"), "efficiency", Unit::kRatio, 0.825)));
  draw(0.03);
  EXPECT_NEAR(input_amps(), 0.02001, 1e-8);
}

TEST_F(SupplyTest, ALowerRailCostsNothingWhileItHasNoLoad) {
  build(on_battery(flat_cell(1000, 3, 0)));
  Load core(meter, supply->add_rail("core", 1'200'000), "core");
  sleep(1_s);
  EXPECT_EQ(input_amps(), 0);
  core.draw(Current::of(0.085, false));  // 102 mW out, 120 mW in at 85 %, and 15 uA
  sleep(1_s);
  EXPECT_NEAR(input_amps(), 0.040015, 1e-8);
  EXPECT_NEAR(to_joules(meter.energy()), 0.102, 1e-9);
  EXPECT_NEAR(supply->loss_joules(), 0.018045, 1e-8);
}

TEST_F(SupplyTest, ACapacitorDelaysABrownOutByItsExponential) {
  build(on_battery(flat_cell(1000, 3, 50), 100e-6), 2.5);
  sleep(1_s);
  draw(0.02);  // toward 2 V with a lag of 5 ms, so half way after 5 ms * ln 2
  sleep(1_s);
  EXPECT_EQ(supply->failure(), Failure::kBrownOut);
  EXPECT_NEAR(to_seconds(node.now() - 1_s), 3.4657e-3, 2e-6);
  EXPECT_THAT(node.halt_reason()->cause, testing::HasSubstr("2.5 V, the minimum of the load"));
}

// Two loads take turns 82,000 times, and nearly always find their solutions, while a farad runs down from 3 V.
TEST_F(SupplyTest, SolutionsThatAreUsedAgainFollowTheSourceToItsEnd) {
  Part store = with(with({}, "capacitance", Unit::kFarad, 1), "full_voltage", Unit::kVolt, 3);
  store = with(with(store, "resistance", Unit::kOhm, 10), "leakage_time", Unit::kSecond, 1e15);
  build(on_battery(store), 2.5);
  bool high = false;
  Timer turn(node.timeline, [&] {
    draw((high = !high) ? 0.009 : 0.001);
    turn.after(1_ms);
  });
  turn.at(0);
  sleep(100_s);
  // 9 mA needs 2.59 V behind 10 ohms, and 0.41 C at a mean of 5 mA takes 82 s.
  EXPECT_EQ(supply->failure(), Failure::kBrownOut);
  EXPECT_NEAR(to_seconds(node.now()), 82, 0.008);
  const double stored = (3 * 3 - 2.59 * 2.59) / 2, in_resistance = (0.009 * 0.009 + 0.001 * 0.001) / 2 * 10 * 82;
  EXPECT_NEAR(to_joules(meter.energy()), stored - in_resistance, 2e-4);
}

TEST_F(SupplyTest, AnOverloadIsTimedFromItsOwnStartAmongLoadsThatAreKnown) {
  build(regulated(on_battery(flat_cell(1000, 5, 0)), with(load_part("ldo"), "rated.current", Unit::kAmpere, 0.1)));
  const auto pulse = [this](Nanos length) {
    for (const double amps : {0.01, 0.02, 0.01, 0.02}) {
      draw(amps);
      sleep(5_ms);
    }
    draw(0.15);
    sleep(length);
    draw(0.01);
  };
  pulse(900_us);
  EXPECT_FALSE(node.warned("regulator-overload", {}));
  pulse(1'100_us);
  EXPECT_TRUE(node.warned("regulator-overload", {}));
}

TEST_F(SupplyTest, ALoadThatLastsNoTimeIsHarmless) {
  build(on_battery(flat_cell(1000, 3, 50)), 2.5);
  Timer glitch(node.timeline, [&] {
    draw(1);
    draw(0.001);
  });
  glitch.at(1_s);
  sleep(2_s);
  EXPECT_FALSE(node.halt_reason());
  EXPECT_DOUBLE_EQ(supply->peak_amps(), 0.001);
}

TEST_F(SupplyTest, TooHighAVoltageWarns) {
  build(on_battery(flat_cell(1000, 6, 0)));
  sleep(1_s);
  EXPECT_THAT(warning_kinds(), testing::ElementsAre("overvoltage"));
}

}  // namespace
}  // namespace motevp::test
