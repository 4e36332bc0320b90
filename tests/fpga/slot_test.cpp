// The slot's states, times and energies, against hand calculations on a made-up FPGA with round figures.
#include "models/fpga/slot.h"

#include "models/fpga/lockstep.h"
#include "models/fpga/model_cores.h"
#include "models/ports/meter.h"
#include "models/ports/pin.h"
#include "platform/config/catalog.h"
#include "rtl_wrappers/cores/rtl_cores.h"
#include "sw/abi/aes_ccm_core.h"
#include "tests/support/bench.h"

namespace motevp::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Part with_figures(const char* name, std::initializer_list<std::pair<const char*, double>> values) {
  Part part = load_part(name);
  std::vector<Figure>& figures = part.figures.edit();
  for (const auto& [figure_name, value] : values) {
    const auto found = std::find_if(figures.begin(), figures.end(),
                                    [wanted = figure_name](const Figure& each) { return each.name == wanted; });
    if (found == figures.end()) throw std::logic_error(figure_name);
    found->points = {{0, value}};
    found->source = "this test";
  }
  return part;
}

// Counts its cycles, and goes wrong on request.
struct ScriptedCore : Core {
  BusReply access(const BusRequest& request) override {
    stuck = stuck || request.write;
    return {7, 2, request.address == 0x44 ? BusReply::Status::kTimeout : BusReply::Status::kOk};
  }
  uint64_t advance(uint64_t cycles) override {
    ++*calls;
    return cycles;
  }
  bool busy() const override { return stuck || !has_busy; }
  bool irq() const override { return false; }
  bool reports_busy() const override { return has_busy; }

  int* calls = nullptr;
  bool has_busy = true;
  bool stuck = false;
};

class Slot : public Bench {
 protected:
  // Inrush 1 ms, then 2 ms of set-up and 400 kbit at 4 x 10 MHz.
  static constexpr Nanos kConfiguration = 13_ms;

  void build(CoreFactory factory) {
    slot = std::make_unique<FpgaSlot>("slot", node, power, fpga, CoreFigures(core, fpga, settings.clock.value()),
                                      std::move(factory), settings, SlotPins{power_pin, done, suspend_pin, irq});
    master.socket.bind(slot->socket);
    sleep(0);
  }
  void build_scripted(bool has_busy = true) {
    build([this, has_busy](uint64_t) {
      auto made = std::make_unique<ScriptedCore>();
      made->calls = &advance_calls;
      made->has_busy = has_busy;
      return made;
    });
    switch_on();
  }
  void switch_on() {
    power_driver.drive(true);
    sleep(kConfiguration);
  }
  void write(uint32_t offset, uint32_t value) {
    master.write(offset, value);
    sleep(master.last_wait());
  }
  uint32_t read(uint32_t offset) {
    const uint32_t value = master.read(offset);
    sleep(master.last_wait());
    return value;
  }
  Meter::State state(const std::string& name) {
    const auto& states = node.meters.at(0)->states();
    return *std::find_if(states.begin(), states.end(), [&](const Meter::State& each) { return each.name == name; });
  }
  double watts(const std::string& name) { return to_joules(state(name).energy) / to_seconds(state(name).time); }
  Results results() {
    Results all;
    node.reporting.emit(all);
    return all;
  }
  std::string fault() const { return node.halt_reason().value_or(Halt{}).cause; }

  Part fpga = with_figures("xc6slx16", {{"off.current", 1e-6},
                                        {"core.voltage", 1},
                                        {"core.static.current", 1e-3},
                                        {"core.suspended.current", 0.5e-3},
                                        {"core.inrush.current", 50e-3},
                                        {"core.configuring.current", 10e-3},
                                        {"aux.voltage", 2},
                                        {"aux.static.current", 2e-3},
                                        {"aux.suspended.current", 1e-3},
                                        {"aux.inrush.current", 20e-3},
                                        {"aux.configuring.current", 0},
                                        {"io.static.current", 0},
                                        {"io.suspended.current", 0},
                                        {"io.inrush.current", 0},
                                        {"io.configuring.current", 5e-3},
                                        {"inrush.time", 1e-3},
                                        {"configuration.size", 400e3},
                                        {"configuration.setup_time", 2e-3},
                                        {"configuration.width", 4},
                                        {"configuration.clock", 10e6},
                                        {"suspend.wake_time", 20e-6},
                                        {"clock.network_energy", 20e-12},
                                        {"bram.access_energy", 0},
                                        {"flip_flop.clock_energy", 0.1e-12},
                                        {"toggle.energy", 1e-12}});
  Part core = with_figures("aes-ccm", {{"flip_flops", 1000}, {"set_key.toggles", 200}, {"encrypt.toggles", 300}});
  SlotSettings settings{to_hertz(10e6)};
  Pin power_pin, done, suspend_pin, irq;
  PinDriver power_driver{power_pin}, suspend_driver{suspend_pin};
  BusMaster master{"master"};
  std::unique_ptr<FpgaSlot> slot;
  int advance_calls = 0;
};

constexpr double kLeakageWatts = 3.3e-6;
constexpr double kStaticWatts = 1e-3 + 4e-3 + kLeakageWatts;
constexpr double kClockWatts = (20e-12 + 1000 * 0.1e-12) * 10e6;

class SlotWith : public Slot, public testing::WithParamInterface<const char*> {
 protected:
  SlotWith() {
    const std::string impl = GetParam();
    const CoreFactory model = model_core("aes-ccm"), rtl = rtl_core("aes-ccm");
    build(impl == "model" ? model : impl == "rtl" ? rtl : in_lockstep(model, rtl));
    switch_on();
    for (uint32_t offset = AES_CCM_CORE_KEY; offset < 0x200; offset += 4) write(offset, 0);
  }
};
INSTANTIATE_TEST_SUITE_P(Each, SlotWith, testing::Values("model", "rtl", "lockstep"),
                         [](const auto& each) { return each.param; });

TEST_P(SlotWith, OperationsTakeTheirCyclesAndEnergy) {
  write(CORE_COMMAND, AES_CCM_CORE_SET_KEY);
  EXPECT_EQ(master.last_wait(), 200_ns);
  sleep(5499_ns);
  EXPECT_FALSE(irq.level());
  sleep(1_ns);
  EXPECT_TRUE(irq.level());
  write(AES_CCM_CORE_LENGTHS, 18 | 8 << 16);
  write(CORE_COMMAND, AES_CCM_CORE_ENCRYPT);
  EXPECT_FALSE(irq.level());
  while (read(CORE_STATUS) == CORE_STATUS_BUSY) sleep(100_ns);
  sleep(1_ms);

  EXPECT_EQ(state("active").entries, 2U);
  EXPECT_NEAR(to_seconds(state("active").time), 44.5e-6, 0.2e-6) << "a read may hide the end for a cycle";
  const double expected = 44.5e-6 * (kStaticWatts + kClockWatts) + (55 * 200 + 390 * 300) * 1e-12;
  EXPECT_NEAR(to_joules(state("active").energy), expected, expected * 0.005);
  EXPECT_NEAR(watts("idle"), kStaticWatts + kClockWatts, 1e-12);
  EXPECT_EQ(results().number("accelerator.operations.set_key.cycles"), 55);
  EXPECT_EQ(results().number("accelerator.operations.encrypt.cycles"), 390);
  EXPECT_THAT(warning_kinds(), ElementsAre());
}

TEST_P(SlotWith, SuspensionFreezesAnOperationAndKeepsTheKey) {
  write(CORE_COMMAND, AES_CCM_CORE_SET_KEY);
  sleep(2_us);
  suspend_driver.drive(true);
  sleep(1_s);
  EXPECT_TRUE(done.level());
  EXPECT_NEAR(watts("suspended"), 0.5e-3 + 2e-3 + kLeakageWatts, 1e-12);
  suspend_driver.drive(false);
  sleep(20_us + 3499_ns);
  EXPECT_FALSE(irq.level());
  sleep(1_ns);
  EXPECT_TRUE(irq.level());
  write(CORE_COMMAND, AES_CCM_CORE_ENCRYPT);
  EXPECT_EQ(read(CORE_STATUS), CORE_STATUS_DONE);
}

TEST_P(SlotWith, PowerCutLosesTheOperationAndTheKey) {
  write(CORE_COMMAND, AES_CCM_CORE_SET_KEY);
  sleep(2_us);
  power_driver.drive(false);
  EXPECT_FALSE(done.level());
  switch_on();
  EXPECT_FALSE(irq.level());
  write(CORE_COMMAND, AES_CCM_CORE_ENCRYPT);
  EXPECT_EQ(read(CORE_STATUS), CORE_STATUS_DONE | CORE_STATUS_ERROR);
  EXPECT_EQ(state("active").time, 2_us);
  EXPECT_EQ(results().find("accelerator.operations"), nullptr);
  EXPECT_EQ(results().number("accelerator.configurations"), 2);
}

TEST_F(Slot, ConfigurationTakesItsTimeAndEnergy) {
  build(model_core("aes-ccm"));
  sleep(1_s);
  power_driver.drive(true);
  sleep(kConfiguration - 1);
  EXPECT_FALSE(done.level());
  sleep(1_ns);
  EXPECT_TRUE(done.level());
  EXPECT_NEAR(watts("off"), kLeakageWatts, 1e-15);
  EXPECT_NEAR(to_joules(state("configuring").energy),
              1e-3 * (50e-3 * 1 + 20e-3 * 2) + 12e-3 * (10e-3 * 1 + 5e-3 * 3.3) + 13e-3 * kLeakageWatts, 1e-15);
}

TEST_F(Slot, CutDuringConfigurationStartsItAfresh) {
  build(model_core("aes-ccm"));
  power_driver.drive(true);
  sleep(12_ms);
  power_driver.drive(false);
  sleep(5_ms);
  power_driver.drive(true);
  sleep(12_ms);
  EXPECT_FALSE(done.level());
  sleep(1_ms);
  EXPECT_TRUE(done.level());
}

TEST_F(Slot, GatedClockCostsNothingWhileIdle) {
  settings.gated_clock = true;
  build(model_core("aes-ccm"));
  switch_on();
  sleep(1_s);
  EXPECT_NEAR(watts("idle"), kStaticWatts, 1e-12);
}

TEST_F(Slot, SuspendPinOnlyStopsTheClockOfAPartWithNoSuchMode) {
  fpga = load_part("ice40up5k");
  build(model_core("aes-ccm"));
  suspend_driver.drive(true);
  power_driver.drive(true);
  sleep(1_s);
  EXPECT_NEAR(watts("suspended"), (92.1e-6 + 4.4e-6) * 1.2 + 9.21e-6 * 3.3, 1e-12);
  EXPECT_THAT(warning_kinds(), ElementsAre("no-suspend-mode"));
}

TEST_F(Slot, ReadWhileOffGivesJunkAndNamesThePc) {
  node.program_counter = [] { return 0x08000210; };
  build(model_core("aes-ccm"));
  switch_on();
  EXPECT_EQ(read(CORE_ID), AES_CCM_CORE_ID);
  EXPECT_EQ(master.read(CORE_ID + 2, 2), AES_CCM_CORE_ID >> 16);
  power_driver.drive(false);
  const uint32_t junk = read(CORE_ID);
  EXPECT_NE(junk, AES_CCM_CORE_ID);
  EXPECT_NE(read(CORE_ID), junk);
  ASSERT_THAT(warning_kinds(), ElementsAre("core-unavailable"));
  EXPECT_THAT(node.warnings()[0].message, AllOf(HasSubstr("0x08000210"), HasSubstr("0x60000000"), HasSubstr("off")));
}

TEST_F(Slot, IdleCoreIsNeverEvaluated) {
  build_scripted();
  sleep(1000_h);
  EXPECT_EQ(advance_calls, 0);
  EXPECT_EQ(node.timeline.next_event(), kNever);
}

TEST_F(Slot, MissingAcknowledgementIsAFaultThatNamesTheAddress) {
  build_scripted();
  master.read(0x44);
  EXPECT_THAT(fault(), HasSubstr("did not acknowledge the read from 0x60000044"));
}

TEST_F(Slot, EndlessOperationIsAFaultThatNamesItsTrigger) {
  build_scripted();
  write(0x20, 5);
  sleep(990_ms);
  EXPECT_EQ(fault(), "");
  sleep(20_ms);
  EXPECT_THAT(fault(), AllOf(HasSubstr("never finishes"), HasSubstr("write of 0x00000005 to 0x60000020")));
}

TEST_F(Slot, EndlessPollingOfACoreWithNoBusyOutputIsAFault) {
  settings.timeout_cycles = 10'000;
  build_scripted(false);
  for (int i = 0; i < 20; ++i) {
    read(0x24);
    sleep(100_us);
  }
  EXPECT_EQ(fault(), "") << "a register that is read now and then is not being waited for";
  for (int i = 0; i < 6000 && fault().empty(); ++i) read(0x24);
  EXPECT_THAT(fault(), AllOf(HasSubstr("never finishes"), HasSubstr("read from 0x60000024")));
}

TEST_F(Slot, CoreThatDoesNotFitIsWarnedOf) {
  fpga = with_figures("ice40up5k", {{"capacity.flip_flops", 10}});
  build(model_core("aes-ccm"));
  ASSERT_THAT(warning_kinds(), ElementsAre("does-not-fit"));
  EXPECT_THAT(node.warnings()[0].message, HasSubstr("of 10 flip-flops"));
}

TEST_F(Slot, ClockAboveTheCoresOwnLimitIsWarnedOf) {
  fpga = load_part("ice40up5k");
  settings.clock = to_hertz(48e6);
  build(model_core("aes-ccm"));
  ASSERT_THAT(warning_kinds(), ElementsAre("misses-timing"));
  EXPECT_THAT(node.warnings()[0].message, HasSubstr("the clock is 48 MHz"));
}

TEST_F(Slot, FlipFlopsAreThoseOfTheChosenFamily) {
  const Part aes = load_part("aes-ccm");
  for (const auto& [name, family] : {std::pair{"ice40up5k", "ice40"}, {"xc6slx16", "xc6s"}, {"xc7a100t", "xc7"}}) {
    EXPECT_EQ(CoreFigures(aes, load_part(name), 1e6).clocks.front().flip_flops,
              aes.value(std::string(family) + ".flip_flops", Unit::kNone));
  }
}

TEST_F(Slot, ConfigurationPortHasItsLimits) {
  fpga = with_figures("ice40up5k", {{"configuration.width", 4}});
  EXPECT_THAT([&] { build(model_core("aes-ccm")); }, testing::ThrowsMessage<InputError>(HasSubstr("at most 1 bit")));
}

}  // namespace
}  // namespace motevp::test
