#include "platform/debug/monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/ip/nets.h"
#include "models/kernel/nearest.h"
#include "platform/debug/inspect.h"
#include "platform/io/format.h"

namespace motevp::debug {
namespace {

constexpr const char* kMonitorHelp =
    "energy                    by component, since the start and since the mark\n"
    "mark                      start counting time and energy from here\n"
    "time                      simulated time, cycles and instructions\n"
    "battery                   voltages, current and charge\n"
    "clocks                    the CPU's clock, and what the MCU has running\n"
    "pins                      each pin's mode, level and current, and what would drain a sleep\n"
    "registers NAME [REGISTER] a peripheral's registers, or with `core` the processor's\n"
    "spin                      whether the CPU waits in a loop, where, and on what\n"
    "stop-on COMPONENT STATE   stop when it enters that power state, as in `stop-on radio tx`\n"
    "stop-on warning [KIND]    stop at a new warning\n"
    "stop-on current LIMIT     stop when the supply's current rises above it, as in `stop-on current 20 mA`\n"
    "stop-on fault             stop as a fault's handler is entered\n"
    "stop-on brown-out         stop as the supply fails\n"
    "stop-on none              forget those stops\n"
    "goto TIME                 go back or on to that time, as in `goto 3 d`; `goto present` returns\n"
    "reset                     reset the MCU, and stop at its first instruction\n";

std::string joules_text(Energy energy) { return format_quantity(to_joules(energy), Unit::kJoule); }

}  // namespace

Monitor::Monitor(const Target& target) : target_(target) {}

std::string Monitor::run(const std::vector<std::string>& words) {
  const std::string command = words.empty() ? "help" : words.front();
  if (command == "help") return kMonitorHelp;
  if (command == "time") return time();
  if (command == "battery") return battery();
  if (command == "clocks") return clocks();
  if (command == "pins") return pins();
  if (command == "registers") return show_registers(target_.board, words);
  if (command == "spin") return show_spin(target_.board);
  if (command == "halt") return {};  // which front ends send, though it is halted already
  if (command == "mark") {
    mark_ = totals();
    return fmt::format("marked at {:.9f} s\n", to_seconds(mark_->time));
  }
  if (command == "energy") {
    Totals start;
    start.by_meter.resize(target_.node.meters.size());
    const bool after_mark = mark_ && mark_->time <= target_.node.now();
    return "since the start: " + energy_since(start) + (after_mark ? "since the mark: " + energy_since(*mark_) : "");
  }
  return fmt::format("unknown command '{}'; {}\n", command,
                     suggestion(command, {"energy", "mark", "time", "battery", "clocks", "pins", "registers", "spin",
                                          "stop-on", "goto", "reset", "help"}));
}

Monitor::Totals Monitor::totals() const {
  Totals now{target_.node.now(), target_.cpu.cycles(), target_.supply.input().energy(), {}};
  for (Meter* meter : target_.node.meters) now.by_meter.push_back(meter->energy());
  return now;
}

std::string Monitor::energy_since(const Totals& start) const {
  const Totals now = totals();
  Energy rest = now.supplied - start.supplied;
  std::string text = fmt::format("{} in {} and {} cycles\n", joules_text(rest),
                                 format_seconds(to_seconds(now.time - start.time)), now.cycles - start.cycles);
  for (size_t index = 0; index < now.by_meter.size(); ++index) {
    const Meter& meter = *target_.node.meters[index];
    const Energy used = now.by_meter[index] - start.by_meter[index];
    rest -= std::min(rest, used);
    text += fmt::format("  {:<10}{:>10}   now {}\n", meter.component(), joules_text(used), meter.state_name());
  }
  return text + fmt::format("  {:<10}{:>10}\n", "supply", joules_text(rest));
}

std::string Monitor::time() const {
  return fmt::format("{:.9f} s, {} cycles, {} instructions\n", to_seconds(target_.node.now()), target_.cpu.cycles(),
                     target_.cpu.instructions());
}

std::string Monitor::battery() const {
  const Rail& input = target_.supply.input();
  const std::optional<Battery>& cell = target_.supply.circuit().battery;
  std::string text = fmt::format("{}: {:.3f} V, {}; rail {:.3f} V\n", cell ? "battery" : "bench supply",
                                 to_volts(input.voltage()), format_quantity(to_amps(input.current()), Unit::kAmpere),
                                 to_volts(target_.supply.main_rail().voltage()));
  if (!cell) return text;
  return text + fmt::format("{:.2f} % of {} left; {:.3f} V open circuit, {}\n", cell->charge_left() * 100,
                            format_quantity(cell->capacity(), Unit::kCoulomb), cell->open_circuit_volts(),
                            format_quantity(cell->resistance(), Unit::kOhm));
}

std::string Monitor::clocks() const {
  const Meter& mcu = *target_.meter("mcu");
  std::string text = fmt::format("CPU clock {}, MCU in {}, drawing:\n",
                                 format_quantity(target_.clock.rate().value(), Unit::kHertz), mcu.state_name());
  for (const Load* load : mcu.loads()) {
    if (load->current().nanoamps == 0) continue;
    text += fmt::format("  {:<14}{:>10}\n", load->name(),
                        format_quantity(to_amps(load->current().nanoamps), Unit::kAmpere));
  }
  return text;
}

std::string Monitor::pins() const {
  constexpr std::string_view kRow = "  {:<7}{:<34}{:<11}{:>9}\n";
  std::string text = fmt::format(kRow, "Pin", "Mode", "Level", "Current");
  for (const Nets::State& pin : target_.nets.states())
    text += fmt::format(kRow, pin.name, pin.mode, pin.level, format_quantity(pin.amps, Unit::kAmpere));
  const std::vector<Drains::Drain> drains = target_.nets.drains().present();
  if (!drains.empty()) text += "What draws more than it need, the costliest first:\n";
  for (const Drains::Drain& drain : drains)
    text += fmt::format("{:>11}  {}; {}\n", format_quantity(drain.amps, Unit::kAmpere), drain.cause, drain.fix);
  return text;
}

std::string Monitor::save_mark() const {
  if (!mark_) return {};
  std::vector<Energy> numbers{mark_->time, mark_->cycles, mark_->supplied};
  numbers.insert(numbers.end(), mark_->by_meter.begin(), mark_->by_meter.end());
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Energy)};
}

void Monitor::restore_mark(const std::string& saved) {
  mark_.reset();
  if (saved.empty()) return;
  std::vector<Energy> numbers(saved.size() / sizeof(Energy));
  saved.copy(reinterpret_cast<char*>(numbers.data()), saved.size());
  mark_ = {static_cast<Nanos>(numbers[0]), static_cast<uint64_t>(numbers[1]), numbers[2],
           std::vector(numbers.begin() + 3, numbers.end())};
}

}  // namespace motevp::debug
