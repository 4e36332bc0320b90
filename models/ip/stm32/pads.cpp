#include "models/ip/stm32/pads.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "models/bus/level.h"
#include "models/bus/reg.h"
#include "models/ip/stm32/words.h"
#include "models/kernel/interned.h"
#include "models/ports/serial.h"

namespace motevp::stm32 {
namespace {

Resistor pull_of(const Part& part, const char* direction, std::string_view figure) {
  return Resistor::of(fmt::format("its internal pull-{}", direction), part, figure, Resistor::Side::kChip);
}

}  // namespace

void Function::update_drivers() {
  for (Pad* pad : pads_) pad->update_driver();
}

bool Function::level() const { return connected() && pads_.front()->pin.level(); }

Pad::Pad(Pads& pads, unsigned port, unsigned number)
    : pads_(pads), port_(port), number_(number), driver_(pin, Drive::kFloat, &pads.nets_.own_output()) {
  pin.changed.connect([this](bool /*level*/) { sense(); });
  pin.serial_offered.connect([this](SerialOffer& offer) {
    if (function_ != nullptr) function_->offered.emit(offer);
    if (!analog() && pads_.reaches_line(*this) && pads_.line_has_trigger(number_)) offer.needs_edges = true;
  });
}

std::string Pad::name() const { return fmt::format("P{}{}", static_cast<char>('A' + port_), number_); }

bool Pad::analog() const { return (pads_.analog_[port_] & bit(number_)) != 0; }

const Resistor& Pad::resistor(Drive pull) const {
  const bool usb_id = (pads_.usb_id_[port_] & bit(number_)) != 0;
  if (pull == Drive::kPullHigh) return usb_id ? pads_.usb_id_pull_up_ : pads_.pull_up_;
  return usb_id ? pads_.usb_id_pull_down_ : pads_.pull_down_;
}

std::string Pad::describe_mode() const {
  if (analog()) return "analogue";
  std::string mode = "input";
  if (setting_.mode == Mode::kOutput) mode = "output";
  if (setting_.mode == Mode::kAlternate) mode = fmt::format("AF{}", setting_.function);
  if (mode != "input" && setting_.open_drain) mode += ", open drain";
  if (setting_.pull == Drive::kFloat) return mode;
  return mode + (setting_.pull == Drive::kPullHigh ? ", pull-up" : ", pull-down");
}

Function* Pad::alternate(unsigned number) const {
  return functions_[number] != 0 ? &pads_.functions_[functions_[number] - 1] : nullptr;
}

// A function that is not modelled, such as a debug pin's, is taken to hold its pin.
void Pad::configure(const Setting& setting) {
  setting_ = setting;
  Function* const selected = setting.mode == Mode::kAlternate ? alternate(setting.function) : nullptr;
  Function* const before = std::exchange(function_, selected);
  if (before != selected) {
    if (before != nullptr) before->pads_.erase(std::find(before->pads_.begin(), before->pads_.end(), this));
    if (selected != nullptr) selected->pads_.push_back(this);
  }
  const uint32_t own = bit(number_);
  pads_.analog_[port_] = (pads_.analog_[port_] & ~own) | (setting.mode == Mode::kAnalog ? own : 0);
  const bool can_float = !analog() && (setting.mode != Mode::kAlternate || selected != nullptr);
  if (!can_float) pads_.nets_.set_inputs(port_, own, 0);
  if (selected != nullptr && selected->pull_up != nullptr)
    pads_.nets_.fit_pull_up(port_ * Nets::kBankPins + number_, *selected->pull_up);
  update_driver();
  pads_.pulled_[port_] = (pads_.pulled_[port_] & ~own) | (setting.pull != Drive::kFloat ? own : 0);
  update_pull();
  if (can_float) pads_.nets_.set_inputs(port_, own, own);
  sense();
  if (before == selected) return;
  if (before != nullptr) before->rerouted.emit();
  if (selected != nullptr) selected->rerouted.emit();
}

void Pad::set_output(bool level) {
  output_ = level;
  update_driver();
}

void Pad::update_driver() {
  Drive drive = function_ != nullptr ? function_->drive_ : Drive::kFloat;
  if (setting_.mode == Mode::kOutput) drive = output_ ? Drive::kHigh : Drive::kLow;
  driver_.set(drive == Drive::kHigh && setting_.open_drain ? Drive::kFloat : drive);
}

void Pad::update_pull() {
  const Drive pull = analog() || !pads_.powered_ ? Drive::kFloat : setting_.pull;
  if (pull != pull_.current()) pull_.set(pull, &resistor(pull));
}

void Pad::sense() {
  const bool level = pin.level() && !analog();
  uint32_t& inputs = pads_.inputs_[port_];
  if (((inputs & bit(number_)) != 0) == level) return;
  inputs ^= bit(number_);
  if (pads_.reaches_line(*this)) pads_.edge.emit(number_, level);
  if (function_ != nullptr) function_->changed.emit(level);
}

Pads::Pads(Nets& nets, const Part& part, const Design& design)
    : nets_(nets),
      pull_up_(pull_of(part, "up", "pin.pull_resistance")),
      pull_down_(pull_of(part, "down", "pin.pull_resistance")),
      usb_id_pull_up_(pull_up_),
      usb_id_pull_down_(pull_down_) {
  for (unsigned index = 0; index < kPorts * 16; ++index) {
    Pad& pad = pads_.emplace_back(*this, index / 16, index % 16);
    const std::string name = pad.name();
    const bool present = std::find(design.pins.begin(), design.pins.end(), name) != design.pins.end();
    if (present) present_[pad.port_] |= bit(pad.number_);
    nets.add(present ? name : "", pad.pin);
  }
  for (const std::string& name : words_of(design.usb_id_pins)) {
    usb_id_[find(name)->port_] |= bit(find(name)->number_);
    usb_id_pull_up_ = pull_of(part, "up", "pin.usb_id_pull_resistance");
    usb_id_pull_down_ = pull_of(part, "down", "pin.usb_id_pull_resistance");
  }
  nets.describe_mode = [this](size_t number) { return pads_[number].describe_mode(); };
}

void Pads::park(unsigned port, uint32_t pads, uint32_t analog) {
  analog_[port] = (analog_[port] & ~pads) | (analog & pads);
  nets_.set_inputs(port, pads, ~analog);
}

void Pads::power(bool on) {
  if (std::exchange(powered_, on) == on) return;
  if (!on) nets_.power_inputs(false);
  for (unsigned port = 0; port < kPorts; ++port) {
    for_each_bit(pulled_[port], [&](unsigned number) { at(port, number).update_pull(); });
  }
  if (on) nets_.power_inputs(true);
}

Pad* Pads::find(std::string_view name) {
  if (name.size() < 3 || name.size() > 4 || name[0] != 'P' || name[1] < 'A' || name[1] > 'I') return nullptr;
  const auto port = static_cast<unsigned>(name[1] - 'A');
  for (unsigned number = 0; number < 16; ++number) {
    if ((present_[port] & bit(number)) != 0 && name.substr(2) == std::to_string(number)) return &at(port, number);
  }
  return nullptr;
}

Function& Pads::function(unsigned number, std::string_view names) {
  Function& function = functions_.emplace_back();
  if (functions_.size() > UINT8_MAX) throw std::logic_error("too many alternate functions");
  std::string choices;
  unsigned last_number = 0;
  for (const std::string& word : words_of(names)) {
    const auto [name, its_number] = NumberedWord(word, number);
    Pad* pad = find(name);
    if (pad == nullptr) continue;
    if (pad->functions_.at(its_number) != 0) throw std::logic_error("two functions claim " + word);
    pad->functions_[its_number] = static_cast<uint8_t>(functions_.size());
    const bool is_first = choices.empty();
    if (!is_first) choices += " or ";
    if (is_first || its_number != last_number) choices += fmt::format("AF{} on ", its_number);
    choices += name;
    last_number = its_number;
  }
  function.choices_ = &interned(choices);
  return function;
}

}  // namespace motevp::stm32
