// The currents of the nets that reach a chip's pins, billed to the chip's meter. They are worked out only when a
// driver, a pull, an input or the supply's voltage changes.
//
//   supply ── outputs that are high, and pull-ups ──┬── outputs that are low, and pull-downs ── ground
//                                                  net ── the input of a part that has no power ── ground
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "models/ip/drains.h"
#include "models/ports/pin.h"
#include "models/ports/resistor.h"

namespace motevp {

class Nets : Pinned {
 public:
  // Pins are numbered in the order of their adding, and masks hold this many of them, as a port does.
  static constexpr size_t kBankPins = 16;

  struct State {
    std::string name;
    std::string mode;
    std::string level;  // "high", "low", "floating" or "contended"
    double amps;
  };

  // `how_to_park` ends the advice on floating inputs.
  Nets(Node& node, Meter& meter, Rail& rail, const Part& part, Drains& drains, std::string how_to_park);

  // For the chip.
  void add(std::string name, Pin& pin);  // with no name, it only fills a gap in the numbers
  // Says which of the `pins` of a bank have their input buffer on.
  void set_inputs(size_t bank, uint32_t pins, uint32_t on) {
    Bank& its = banks_[bank];
    its.inputs = (its.inputs & ~pins) | (on & pins);
    count_floating(its);
  }
  // `change` sets up several pins of a bank, whose floating inputs are then billed once.
  template <typename Change>
  void change_bank(size_t bank, Change change) {
    const Bank* const outer = std::exchange(changing_, &banks_[bank]);
    change();
    changing_ = outer;
    count_floating(banks_[bank]);
  }
  void power_inputs(bool on);
  uint32_t unheld(size_t bank) const { return banks_[bank].unheld; }  // the pins with no driver and no pull
  void fit_pull_up(size_t number, const Resistor& resistor);          // once, however often it is asked
  const Resistor& own_output() const { return own_output_; }
  std::function<std::string(size_t number)> describe_mode;

  // For the board. A pin costs nothing for floating until it is exposed.
  void fit_pull_up(const std::string& name, const Resistor& resistor) { fit_pull_up(number_of(name), resistor); }
  void expose(const std::string& name);

  std::vector<State> states() const;
  const Drains& drains() const { return drains_; }

 private:
  // The way that current takes through a net, by the strongest branch on each side.
  struct Path {
    Pin::Branch upper{Drive::kFloat, nullptr};
    Pin::Branch lower{Drive::kFloat, nullptr};
    std::string_view fed_part;  // if that is the lower branch
  };
  struct Net {
    Net(std::string its_name, Pin& its_pin, size_t its_number)
        : name(std::move(its_name)), pin(its_pin), number(its_number) {}

    std::string name;
    Pin& pin;
    size_t number;
    bool conducts = false;
    Path path;                   // that the load's current takes
    std::unique_ptr<Load> load;  // from the first time that it conducts
    std::unique_ptr<PinDriver> bus_pull_up;
    Nanos feeding_since = kNever;
  };
  struct Bank {
    uint32_t exposed = 0;
    uint32_t inputs = 0;
    uint32_t unheld = 0;
    uint32_t floating = 0;  // as billed
  };

  size_t number_of(const std::string& name) const;
  void review(Net& net);
  void meter_net(Net& net);
  uint32_t floating_in(const Bank& bank) const {
    return inputs_powered_ && rail_.live() ? bank.exposed & bank.inputs & bank.unheld : 0;
  }
  void count_floating(Bank& bank) {
    if (&bank != changing_ && floating_in(bank) != bank.floating) recount_floating(bank);
  }
  void recount_floating(Bank& bank);
  void bill_floating();
  void follow_voltage();
  const Resistor& resistor_of(Pin::Branch branch) const;
  std::string describe(Pin::Branch branch) const;
  Drains::Explanation explain(const Net& net) const;
  Drains::Explanation explain_floating() const;
  void report_contention();
  void report_feeding();

  Node& node_;
  Meter& meter_;
  Rail& rail_;
  Drains& drains_;
  const std::string how_to_park_;
  const Resistor own_output_;
  const Resistor other_output_;
  const Resistor board_pull_;
  const Resistor unpowered_input_;
  const Current floating_current_;  // of each pin
  Load floating_load_;
  std::deque<Net> nets_;
  std::vector<Bank> banks_;
  const Bank* changing_ = nullptr;
  std::vector<Net*> conducting_;
  int floating_count_ = 0;
  bool inputs_powered_ = true;
  Microvolts followed_voltage_;
  Timer contention_timer_;
  Timer feeding_timer_;
};

}  // namespace motevp
