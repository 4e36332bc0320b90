#include "models/ip/nets.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "models/kernel/nearest.h"

namespace motevp {
namespace {

// Firmware takes a moment to turn a part and its pins off, one after the other.
constexpr Nanos kFeedingGrace = 1_ms;
constexpr double kLightLoad = 1e-3;  // siemens

bool is_output(Drive drive) { return drive == Drive::kLow || drive == Drive::kHigh; }
bool leads_up(Drive drive) { return drive == Drive::kHigh || drive == Drive::kPullHigh; }
bool is_contended(const Pin& pin) { return pin.has(Drive::kLow) && pin.has(Drive::kHigh); }
uint32_t mask_of(size_t number) { return uint32_t{1} << number % Nets::kBankPins; }

// The branches between a net and one side of the supply.
struct Side {
  void add(Pin::Branch branch, const Resistor& resistor, double volts) {
    const double own = 1 / resistor.ohms_at(volts);
    siemens += own;
    if (own <= strongest_siemens) return;
    strongest_siemens = own;
    strongest = {branch.drive, &resistor};
  }

  double siemens = 0;
  double strongest_siemens = 0;
  Pin::Branch strongest{Drive::kFloat, nullptr};
};

}  // namespace

Nets::Nets(Node& node, Meter& meter, Rail& rail, const Part& part, Drains& drains, std::string how_to_park)
    : node_(node),
      meter_(meter),
      rail_(rail),
      drains_(drains),
      how_to_park_(std::move(how_to_park)),
      own_output_(Resistor::of("the chip's output", part, "pin.output_resistance", Resistor::Side::kChip)),
      other_output_(Resistor::of("another part's output", part, "pin.output_resistance")),
      board_pull_(Resistor::of("a pull on the board", part, "pin.board_pull_resistance")),
      unpowered_input_(Resistor::of("an input with no power", part, "pin.unpowered_resistance")),
      floating_current_(part.current("pin.floating_current")),
      floating_load_(meter, rail, "floating_inputs"),
      followed_voltage_(rail.voltage()),
      contention_timer_(
          node.timeline, [this] { report_contention(); }, Timer::Order::kLast),
      feeding_timer_(node.timeline, [this] { report_feeding(); }) {
  rail.voltage_changed.connect([this] {
    if (!conducting_.empty()) follow_voltage();
  });
  rail.switched.connect([this](bool /*on*/) {
    for (Net& net : nets_) review(net);
    for (Bank& bank : banks_) count_floating(bank);
  });
  drains.watch(floating_load_, [this] { return explain_floating(); });
}

void Nets::add(std::string name, Pin& pin) {
  Net& net = nets_.emplace_back(std::move(name), pin, nets_.size());
  banks_.resize(net.number / kBankPins + 1);
  pin.usual_pull = &board_pull_;
  pin.drive_changed.connect([this, &net] { review(net); });
  review(net);
}

size_t Nets::number_of(const std::string& name) const {
  const auto found = std::find_if(nets_.begin(), nets_.end(), [&](const Net& net) { return net.name == name; });
  if (found == nets_.end()) throw std::logic_error("no net is named " + name);
  return found->number;
}

void Nets::fit_pull_up(size_t number, const Resistor& resistor) {
  Net& net = nets_[number];
  if (net.bus_pull_up) return;
  net.bus_pull_up = std::make_unique<PinDriver>(net.pin, Drive::kFloat, &resistor);
  net.bus_pull_up->set(Drive::kPullHigh);
}

void Nets::expose(const std::string& name) {
  const size_t number = number_of(name);
  Bank& bank = banks_[number / kBankPins];
  bank.exposed |= mask_of(number);
  count_floating(bank);
}

void Nets::power_inputs(bool on) {
  if (std::exchange(inputs_powered_, on) == on) return;
  node_.end_loads();
  floating_count_ = 0;
  for (Bank& bank : banks_) {
    bank.floating = floating_in(bank);
    floating_count_ += __builtin_popcount(bank.floating);
  }
  bill_floating();
}

void Nets::bill_floating() { floating_load_.draw(floating_current_ * floating_count_); }

void Nets::recount_floating(Bank& bank) {
  const uint32_t floating = floating_in(bank);
  node_.end_loads();  // while the masks still say what was billed
  floating_count_ += __builtin_popcount(floating) - __builtin_popcount(std::exchange(bank.floating, floating));
  bill_floating();
}

void Nets::review(Net& net) {
  const Pin& pin = net.pin;
  Bank& bank = banks_[net.number / kBankPins];
  if (pin.floating() != ((bank.unheld & mask_of(net.number)) != 0)) {
    bank.unheld ^= mask_of(net.number);
    count_floating(bank);
  }

  const bool conducts = rail_.live() && (pin.has(Drive::kHigh) || pin.has(Drive::kPullHigh)) &&
                        (pin.has(Drive::kLow) || pin.has(Drive::kPullLow) || !pin.unpowered_part().empty());
  if (!conducts && !net.conducts) return;
  if (std::exchange(net.conducts, conducts) != conducts) {
    if (!conducts) conducting_.erase(std::find(conducting_.begin(), conducting_.end(), &net));
    if (conducting_.empty()) followed_voltage_ = rail_.voltage();
    if (conducts) conducting_.push_back(&net);
  }
  meter_net(net);

  if (conducts && is_contended(pin) && !node_.warned("pin-contention", net.name)) contention_timer_.after(0);
  if (!conducts || pin.unpowered_part().empty() || !pin.level()) {
    net.feeding_since = kNever;
  } else if (net.feeding_since == kNever && !node_.warned("pin-into-unpowered", net.name)) {
    net.feeding_since = node_.now();
    if (!feeding_timer_.armed()) feeding_timer_.after(kFeedingGrace);
  }
}

const Resistor& Nets::resistor_of(Pin::Branch branch) const {
  return branch.resistor != nullptr ? *branch.resistor : is_output(branch.drive) ? other_output_ : board_pull_;
}

// The two sides are in series. An output's own resistance, which is assumed, counts only where it is over 4 % of the
// whole.
void Nets::meter_net(Net& net) {
  if (!net.conducts) {
    net.load->draw({});
    return;
  }
  const double volts = to_volts(std::max<Microvolts>(rail_.voltage(), 1));
  Side upper;
  Side lower;
  for (const Pin::Branch branch : net.pin.branches()) {
    if (branch.drive != Drive::kFloat) (leads_up(branch.drive) ? upper : lower).add(branch, resistor_of(branch), volts);
  }
  if (!net.pin.unpowered_part().empty()) lower.add({Drive::kPullLow, nullptr}, unpowered_input_, volts);
  const bool high = net.pin.has(Drive::kHigh), low = net.pin.has(Drive::kLow);
  const double upper_ohms = high && !low && lower.siemens <= kLightLoad ? 0 : 1 / upper.siemens;
  const double lower_ohms = low && !high && upper.siemens <= kLightLoad ? 0 : 1 / lower.siemens;
  const Resistor& limit = *(upper_ohms > lower_ohms ? upper : lower).strongest.resistor;

  if (!net.load) {
    net.load = std::make_unique<Load>(meter_, rail_, "pull_" + lower_case(net.name));
    drains_.watch(*net.load, [this, &net] { return explain(net); });
  }
  node_.end_loads();  // while the path is still the one that was billed
  const bool feeds = lower.strongest.resistor == &unpowered_input_;
  net.path = {upper.strongest, lower.strongest, feeds ? net.pin.unpowered_part() : std::string_view()};
  const double amps = volts / (upper_ohms + lower_ohms);
  if (limit.is_linear()) return net.load->draw(limit.figure.causes(amps), &ohms_law());
  net.load->draw(limit.figure.current_at(volts) * (amps / limit.figure.at(volts)), &limit.figure);
}

void Nets::follow_voltage() {
  if (!has_strayed(rail_.voltage(), followed_voltage_)) return;
  followed_voltage_ = rail_.voltage();
  // By index, as a change of voltage can make a part let go of its pins. It may itself come from a pin that has
  // changed, and whose net has not yet heard of that.
  for (size_t index = conducting_.size(); index-- > 0;) {
    if (index < conducting_.size()) review(*conducting_[index]);
  }
}

std::string Nets::describe(Pin::Branch branch) const {
  const Resistor& resistor = *branch.resistor;
  if (is_output(branch.drive) || !resistor.is_linear()) return resistor.name;
  const double ohms = resistor.figure.value();
  return fmt::format("{} of {:g} {}", resistor.name, ohms < 1e3 ? ohms : ohms / 1e3, ohms < 1e3 ? "ohm" : "kohm");
}

Drains::Explanation Nets::explain(const Net& net) const {
  const auto& [upper, lower, fed_part] = net.path;
  const auto in_chip = [](Pin::Branch branch) { return branch.resistor->side == Resistor::Side::kChip; };
  if (!fed_part.empty()) {
    return {net.name, fmt::format("{} feeds {}, which has no power, through {}", net.name, fed_part, describe(upper)),
            in_chip(upper) ? "make the pin low or analogue first" : "power the part, or switch this off with it"};
  }
  if (is_output(upper.drive) && is_output(lower.drive)) {
    return {net.name, fmt::format("{} is driven high by {} and low by {}", net.name, describe(upper), describe(lower)),
            "let only one of them drive it"};
  }
  if (!is_output(upper.drive) && !is_output(lower.drive)) {
    return {net.name, fmt::format("{} is pulled up by {} and down by {}", net.name, describe(upper), describe(lower)),
            in_chip(upper) || in_chip(lower) ? "turn the internal pull off" : "take one of them away",
            "pin-against-pull"};
  }
  const bool high = is_output(upper.drive);
  const Pin::Branch output = high ? upper : lower, pull = high ? lower : upper;
  const std::string by = in_chip(output) ? "" : " by " + describe(output);
  const std::string fix = in_chip(pull)     ? "turn the pull off, or the other way"
                          : in_chip(output) ? fmt::format("rest it {}, or let go of it", high ? "low" : "high")
                                            : "fit a larger resistor, or none";
  return {net.name, fmt::format("{} is driven {}{} against {}", net.name, high ? "high" : "low", by, describe(pull)),
          fix + (pull.resistor == &board_pull_ ? "; `mcu.pin.board_pull_resistance` sets that pull" : ""),
          "pin-against-pull"};
}

Drains::Explanation Nets::explain_floating() const {
  const auto floats = [this](size_t number) {
    return number < nets_.size() && (banks_[number / kBankPins].floating & mask_of(number)) != 0;
  };
  std::vector<std::string> runs;
  for (size_t first = 0; first < nets_.size(); ++first) {
    if (!floats(first)) continue;
    size_t last = first;
    while (floats(last + 1)) ++last;
    runs.push_back(nets_[first].name + (last == first ? "" : " to " + nets_[last].name));
    first = last;
  }
  return {"floating inputs",
          fmt::format("{} digital input{} ({})", floating_count_, floating_count_ == 1 ? " floats" : "s float",
                      fmt::join(runs, ", ")),
          how_to_park_ + "; or say what the board has, with `package`, `unused_pins: grounded` or a `resistor`",
          "floating-inputs", false};
}

std::vector<Nets::State> Nets::states() const {
  std::vector<State> all;
  for (const Net& net : nets_) {
    if (net.name.empty()) continue;
    const bool billed = (banks_[net.number / kBankPins].floating & mask_of(net.number)) != 0;
    const Nanoamps current = billed     ? floating_load_.priced(floating_current_).nanoamps
                             : net.load ? net.load->current().nanoamps
                                        : 0;
    const Pin& pin = net.pin;
    const char* level = is_contended(pin) ? "contended" : pin.floating() ? "floating" : pin.level() ? "high" : "low";
    all.push_back({net.name, describe_mode(net.number), level, to_amps(current)});
  }
  return all;
}

void Nets::report_contention() {
  for (const Net* net : conducting_) {
    if (!is_contended(net->pin) || node_.warned("pin-contention", net->name)) continue;
    node_.warn("pin-contention", net->name,
               fmt::format("{}, a short circuit of about {:.0f} mA", explain(*net).cause,
                           to_amps(net->load->current().nanoamps) * 1e3));
  }
}

void Nets::report_feeding() {
  for (Net* net : conducting_) {
    if (net->feeding_since == kNever) continue;
    const Nanos due = net->feeding_since + kFeedingGrace;
    if (due > node_.now()) {
      feeding_timer_.at(std::min(due, feeding_timer_.due()));
      continue;
    }
    net->feeding_since = kNever;
    node_.warn(
        "pin-into-unpowered", net->name,
        fmt::format("{} is high while {} has no power, so about {:.0f} uA flows into that part's input; {}", net->name,
                    net->pin.unpowered_part(), to_amps(net->load->current().nanoamps) * 1e6, explain(*net).fix));
  }
}

}  // namespace motevp
