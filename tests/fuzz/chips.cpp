#include <fmt/core.h>

#include <cstring>
#include <optional>
#include <stdexcept>
#include <utility>

#include "models/chips/cc13x0/chip.h"
#include "models/chips/stm32f4/chip.h"
#include "models/chips/stm32l4/chip.h"
#include "models/cpu/cortex_m.h"
#include "models/cpu/engine/cpu.h"
#include "models/cpu/engine/translator.h"
#include "models/ports/meter.h"
#include "models/ports/rail.h"
#include "models/radio/air.h"
#include "platform/config/catalog.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/own_context.h"

namespace motevp::test {
namespace {

// Random instructions seldom reach a register with its clock on. So an input that starts with an odd byte is a list of
// steps, which become instructions; any other is the instructions themselves.
enum Action : uint8_t { kStore, kStoreHalf, kStoreByte, kLoad, kPoll, kWait, kSleep, kExecute, kActions };

struct Step {
  Action action;
  uint32_t address;
  uint32_t value;
};
using Steps = std::vector<Step>;
constexpr size_t kStepBytes = 9;

std::string as_input(const Steps& steps) {
  std::string input = "\1";
  for (const Step& step : steps) {
    input += static_cast<char>(step.action);
    for (const uint32_t word : {step.address, step.value}) input.append(reinterpret_cast<const char*>(&word), 4);
  }
  return input;
}

class Firmware {
 public:
  Firmware(uint32_t flash, const Steps& power_up, std::string_view input) {
    constexpr uint32_t kVectors = 128, kOnFault = 4 * kVectors, kOnInterrupt = kOnFault + 6, kStart = kOnFault + 8;
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      put_word(vector == 0 ? 0x2000'4000 : flash + 1 + (vector == 1 ? kStart : vector < 7 ? kOnFault : kOnInterrupt));
    }
    put({0x9806, 0x3002, 0x9006, 0x4770});  // a fault skips two bytes: ldr r0, [sp, #24]; adds r0, #2; str; bx lr
    for (const Step& step : power_up) put(step);
    const bool is_steps = !input.empty() && input[0] % 2 != 0;
    input = input.substr(input.empty() ? 0 : 1, 4000);
    for (; is_steps && input.size() >= kStepBytes; input.remove_prefix(kStepBytes)) {
      Step step{static_cast<Action>(static_cast<uint8_t>(input[0]) % kActions), 0, 0};
      std::memcpy(&step.address, input.data() + 1, 4);
      std::memcpy(&step.value, input.data() + 5, 4);
      put(step);
    }
    if (!is_steps) {
      const uint32_t places[] = {0xe000'e010, 0xe000'ed00, 0x2000'0100, 0x4000'0000,
                                 0x4001'0000, 0x4002'0000, 0x4002'4000, flash};
      for (unsigned number = 0; number < std::size(places); ++number) set(number, places[number]);
      bytes.append(input.substr(0, input.size() & ~size_t{1}));
    }
    put({0xbf30, 0xe7fd});  // wfi, for ever
  }

  std::string bytes;

 private:
  void put(std::initializer_list<uint32_t> halves) {
    for (const uint32_t half : halves) bytes += {static_cast<char>(half), static_cast<char>(half >> 8)};
  }
  void put_word(uint32_t word) { put({word, word >> 16}); }

  // movw, movt
  void set(unsigned number, uint32_t value) {
    for (const auto& [opcode, half] : {std::pair{0xf240U, value & 0xffff}, {0xf2c0U, value >> 16}}) {
      put({opcode | half >> 12 | (half >> 11 & 1) << 10, (half >> 8 & 7) << 12 | number << 8 | (half & 0xff)});
    }
  }

  void put(const Step& step) {
    set(0, step.address);
    set(1, step.action == kPoll || step.action == kWait ? step.value % 30'000 + 1 : step.value);
    switch (step.action) {
      case kStore: return put({0x6001});
      case kStoreHalf: return put({0x8001});
      case kStoreByte: return put({0x7001});
      case kLoad: return put({0x6802});
      case kPoll: return put({0x6802, 0x420a, 0xd0fc});  // ldr r2, [r0]; tst r2, r1; beq
      case kWait: return put({0x3901, 0xd1fd});          // subs r1, #1; bne
      case kSleep: return put({0xbf30});
      default: return put_word(step.value);
    }
  }
};

struct LoneChip {
  OwnContext context;
  Node node{"fuzz", 1};
  Rail rail{node.timeline, "main", 3'300'000};
};

template <const stm32::F4Design& (*Design)()>
struct LoneF4 : LoneChip {
  static constexpr uint32_t kFlash = stm32::kFlashBase;
  static const Part& part() {
    static const Part kPart = load_part(Stm32f4::description(Design()).part);
    return kPart;
  }
  static Steps power_up() {
    Steps steps;
    for (const uint32_t enable : {0x30, 0x34, 0x38, 0x40, 0x44}) steps.push_back({kStore, 0x4002'3800 + enable, ~0U});
    steps.push_back({kStore, 0x4000'7000, 0x4100});  // opens the backup domain
    return steps;
  }

  CortexM cpu{"cpu", node, {}};
  Stm32f4 chip{"mcu", node, cpu, rail, part(), {to_hertz(8e6), to_hertz(32768)}, Design()};
};

template <const stm32::l4::Design& (*Design)()>
struct LoneL4 : LoneChip {
  static constexpr uint32_t kFlash = stm32::kFlashBase;
  static const Part& part() {
    static const Part kPart = load_part(Stm32l4::description(Design()).part);
    return kPart;
  }
  static Steps power_up() {
    constexpr uint32_t kRcc = 0x4002'1000;
    Steps steps;
    for (const uint32_t enable : {0x48, 0x4c, 0x50, 0x58, 0x5c, 0x60}) steps.push_back({kStore, kRcc + enable, ~0U});
    steps.push_back({kStore, kRcc + 0x88, 0x3c00'0000});  // clocks for the ADC and the RNG
    steps.push_back({kStore, 0x4000'7000, 0x300});        // opens the backup domain
    return steps;
  }

  CortexM cpu{"cpu", node, {}};
  Stm32l4 chip{"mcu", node, cpu, rail, part(), {to_hertz(8e6), to_hertz(32768)}, Design()};
};

struct LoneCc1310 : LoneChip {
  static constexpr uint32_t kFlash = 0;
  static const Part& part(bool radio) {
    static const Part kParts[] = {load_part("cc1310"), load_part("cc1310-radio")};
    return kParts[radio ? 1 : 0];
  }
  static Steps power_up() {
    constexpr uint32_t kPrcm = 0x4008'2000;
    Steps steps = {{kStore, kPrcm + 0x12c, 7}, {kWait, 0, 1000}};
    for (uint32_t gate = 0x2c; gate < 0x84; gate += 4) steps.push_back({kStore, kPrcm + gate, ~0U});
    steps.push_back({kStore, kPrcm + 0x28, 1});
    return steps;
  }

  radio::Air air{{}, 1};
  CortexM cpu{"cpu", node, {CortexM::kM3, Cc13x0::kIrqCount, Cc13x0::kPriorityBits}};
  Cc13x0 chip{"mcu", node, cpu, rail, part(false), part(true), air.attach(node, 1), {}};
};

// All that the two engines must agree on.
template <typename Chip>
std::string outcome_of(const std::string& image, bool translated) {
  Chip lone;
  cpu::Cpu& core = lone.cpu.cpu();
  if (!translated) {
    core.use_reference();
  } else if (std::unique_ptr<cpu::Engine> at_first_visit = cpu::make_translator(core, 0)) {
    core.set_engine(std::move(at_first_visit));
  }
  lone.chip.load(Chip::kFlash, reinterpret_cast<const uint8_t*>(image.data()), image.size());
  sc_core::sc_get_curr_simcontext()->elaborate();
  Timeline& timeline = lone.node.timeline;
  for (Nanos end = 0; end < 20_ms && core.cycles() < 150'000; end += 250_us) {
    timeline.run_until(end);
    if (!timeline.halted()) timeline.advance_to(end);  // as the kernel does
  }

  const std::optional<Halt>& halt = lone.node.halt_reason();
  std::string outcome = fmt::format("{} cycles, {} instructions, halt '{}', registers", core.cycles(),
                                    core.instructions(), halt ? halt->cause : "");
  for (unsigned number = 0; number < 17; ++number) outcome += fmt::format(" {:x}", core.debug().read_register(number));
  for (Meter* meter : lone.node.meters) outcome += fmt::format(", {} J", to_joules(meter->energy()));
  for (const Warning& warning : lone.node.warnings()) outcome += fmt::format("\n{}: {}", warning.time, warning.message);
  return outcome;
}

template <typename Chip>
bool feed_chip(std::string_view input) {
  const std::string image = Firmware(Chip::kFlash, Chip::power_up(), input).bytes;
  const std::string reference = outcome_of<Chip>(image, false), translated = outcome_of<Chip>(image, true);
  if (translated != reference) throw std::logic_error("the engines differ:\n" + reference + "\n\n" + translated);
  return reference.find("halt ''") != std::string::npos;
}

// A loop of instructions, and for each peripheral some steps that write its first registers and then start it.
std::vector<std::string> samples_for(std::initializer_list<uint32_t> peripherals) {
  std::vector<std::string> samples = {"\2\x10\x68\x01\x30\x10\x60\x29\x68\x08\xbf\x01\x38\xf8\xe7"};
  for (const uint32_t base : peripherals) {
    Steps steps;
    for (uint32_t offset = 0x30; offset > 0; offset -= 4) steps.push_back({kStore, base + offset, 1});
    steps.insert(steps.end(), {{kStore, base, 1}, {kWait, 0, 100}, {kLoad, base + 4, 0}});
    samples.push_back(as_input(steps));
  }
  return samples;
}

std::vector<std::string> f4_samples() {
  return samples_for({0x4000'0000, 0x4000'2800, 0x4000'2c00, 0x4000'3000, 0x4000'4400, 0x4000'5400, 0x4000'7000,
                      0x4001'0000, 0x4001'2000, 0x4001'3000, 0x4001'3800, 0x4001'3c00, 0x4002'0000, 0x4002'3000,
                      0x4002'3800, 0x4002'3c00, 0x4002'6400, 0x5006'0800, 0xa000'0000, 0xe000'e010});
}

std::vector<std::string> l4_samples() {
  return samples_for({0x4000'0000, 0x4000'2800, 0x4000'3000, 0x4000'4400, 0x4000'5400, 0x4000'7000, 0x4000'7c00,
                      0x4000'8000, 0x4001'0000, 0x4001'0400, 0x4001'3000, 0x4001'4400, 0x4002'0000, 0x4002'1000,
                      0x4002'1088, 0x4002'2000, 0x4002'3000, 0x4800'0000, 0x5004'0000, 0x5004'0300, 0xe000'ed10});
}

std::vector<std::string> cc1310_samples() {
  std::vector<std::string> samples = samples_for(
      {0x4000'0000, 0x4000'1000, 0x4000'2000, 0x4000'2800, 0x4001'0000, 0x4002'2090, 0x4002'4000, 0x4002'4540,
       0x4002'8000, 0x4003'4000, 0x4002'0000, 0x4008'3200, 0x400c'4000, 0x400c'5010, 0x400c'6030, 0x400c'9010,
       0x400c'b000, 0x4008'0000, 0x4008'1000, 0x4009'2000, 0x4009'3000, 0x4009'5000});
  // A chain of radio commands: set up, tune to 868 MHz, send nine bytes, and receive.
  constexpr uint32_t kSetUp = 0x2000'0100, kTune = kSetUp + 0x40, kSend = kTune + 0x40, kReceive = kSend + 0x40;
  samples.push_back(as_input({{kStore, 0x4004'0000, 0x7ff},
                              {kStore, 0x400c'a200, 0x0003'0003},
                              {kWait, 0, 8000},
                              {kStore, 0x1001'f00c, 1},
                              {kStore, kSetUp, 0x3807},
                              {kStore, kSetUp + 4, kTune},
                              {kStore, kSetUp + 12, 0x0321'0000},
                              {kStore, kSetUp + 16, 0x80'000f},
                              {kStore, kSetUp + 20, 0xa0'0400},
                              {kStore, kSetUp + 24, 0x38d3'0000},
                              {kStore, kSetUp + 28, 0},
                              {kStore, kSetUp + 36, 5},
                              {kStore, kTune, 0x0803},
                              {kStore, kTune + 4, kSend},
                              {kStore, kTune + 12, 868 << 16},
                              {kStore, kTune + 16, 0},
                              {kStore, kSend, 0x3801},
                              {kStore, kSend + 4, kReceive},
                              {kStore, kSend + 12, 0x0918'0000},
                              {kStore, kSend + 20, kSetUp},
                              {kStore, kReceive, 0x3802},
                              {kStore, kReceive + 12, 0x18'0100},
                              {kStore, kReceive + 20, 0x0100'0014},
                              {kStore, kReceive + 28, 0},
                              {kStore, kReceive + 32, 0},
                              {kStore, 0x4004'1000, kSetUp}}));
  return samples;
}

}  // namespace

std::vector<FuzzTarget> chip_targets() {
  return {{"stm32f407", feed_chip<LoneF4<stm32::stm32f407>>, f4_samples},
          {"stm32f411", feed_chip<LoneF4<stm32::stm32f411>>, f4_samples},
          {"stm32l432", feed_chip<LoneL4<stm32::l4::stm32l432>>, l4_samples},
          {"stm32l476", feed_chip<LoneL4<stm32::l4::stm32l476>>, l4_samples},
          {"cc1310", feed_chip<LoneCc1310>, cc1310_samples}};
}

}  // namespace motevp::test
