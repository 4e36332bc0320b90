// The chip's side of its pins: output drivers, pulls, and the multiplexer of alternate functions.
#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "models/ip/nets.h"

namespace motevp::stm32 {

class Pad;
class Pads;

// One signal of a peripheral. It reaches a pin only while that pin's multiplexer selects it.
class Function : Pinned {
 public:
  void drive(bool level) { set(level ? Drive::kHigh : Drive::kLow); }
  void release() { set(Drive::kFloat); }

  size_t connections() const { return pads_.size(); }
  bool connected() const { return !pads_.empty(); }
  bool level() const;  // low while it reaches no pin
  Pin* pin() const;    // the first that it reaches, or null
  template <typename Visit>
  void for_each_pin(Visit visit) const;
  const std::string& choices() const { return *choices_; }  // "AF7 on PA2 or PD5"

  const Resistor* pull_up = nullptr;  // that the board has on any pin that carries it

  Signal<bool> changed;
  Signal<> rerouted;
  Signal<SerialOffer&> offered;

 private:
  friend class Pad;
  friend class Pads;
  void set(Drive drive) {
    if (std::exchange(drive_, drive) != drive) update_drivers();
  }
  void update_drivers();

  std::vector<Pad*> pads_;
  const std::string* choices_ = nullptr;
  Drive drive_ = Drive::kFloat;
};

class Pad : Pinned {
 public:
  enum class Mode { kInput, kOutput, kAlternate, kAnalog };
  struct Setting {
    Mode mode = Mode::kInput;
    bool open_drain = false;
    Drive pull = Drive::kFloat;
    unsigned function = 0;
  };

  Pad(Pads& pads, unsigned port, unsigned number);

  void configure(const Setting& setting);
  void set_output(bool level);

  std::string name() const;
  unsigned port() const { return port_; }
  unsigned number() const { return number_; }
  bool analog() const;
  const Resistor& resistor(Drive pull) const;  // of its own pull

  Pin pin;

 private:
  friend class Function;
  friend class Pads;
  Function* alternate(unsigned number) const;
  void update_driver();
  void update_pull();
  void sense();
  std::string describe_mode() const;

  Pads& pads_;
  unsigned port_;
  unsigned number_;
  PinDriver driver_;
  PinDriver pull_{pin};
  Setting setting_;  // whether an input is analogue is in Pads::analog_
  bool output_ = false;
  std::array<uint8_t, 16> functions_{};  // each is a place in Pads::functions_, counted from 1
  Function* function_ = nullptr;
};

inline Pin* Function::pin() const { return connected() ? &pads_.front()->pin : nullptr; }

template <typename Visit>
void Function::for_each_pin(Visit visit) const {
  for (Pad* pad : pads_) visit(pad->pin);
}

class Pads : Pinned {
 public:
  static constexpr unsigned kPorts = 9;

  struct Design {
    std::vector<std::string> pins;
    const char* usb_id_pins;  // whose pulls are stronger
  };

  Pads(Nets& nets, const Part& part, const Design& design);

  Pad& at(unsigned port, unsigned number) { return pads_[port * 16 + number]; }
  Pad* find(std::string_view name);  // null for a pin that the chip lacks
  // Declares a signal that is alternate function `number` of each pad in `names`, such as "PA2 PD5". A pad on which
  // it has another number is written "PA15:3". Those that the chip lacks are left out.
  Function& function(unsigned number, std::string_view names);
  uint32_t present(unsigned port) const { return present_[port]; }
  uint32_t inputs(unsigned port) const { return inputs_[port]; }
  template <typename Change>
  void change_port(unsigned port, Change change) {  // see Nets::change_bank()
    nets_.change_bank(port, change);
  }
  // In standby the inputs draw nothing, and even the debug pins have no pulls.
  void power(bool on);

  // A pad with nothing on its net can go between input and analogue with no effect but on the floating inputs. That
  // is how firmware parks its pins, so it is done a port at a time.
  uint32_t unheld(unsigned port) const { return nets_.unheld(port); }
  uint32_t analog(unsigned port) const { return analog_[port]; }
  void park(unsigned port, uint32_t pads, uint32_t analog);

  // Of the pads that share a number, the one of this port feeds the EXTI line of that number.
  void select_port(unsigned line, unsigned port) { line_ports_[line] = port; }
  Signal<unsigned, bool> edge;  // line and level, of such a pad that is not analogue
  std::function<bool(unsigned)> line_has_trigger;

 private:
  friend class Pad;
  using PortMasks = std::array<uint32_t, kPorts>;

  bool reaches_line(const Pad& pad) const { return line_ports_[pad.number_] == pad.port_; }

  Nets& nets_;
  const Resistor pull_up_;
  const Resistor pull_down_;
  Resistor usb_id_pull_up_;
  Resistor usb_id_pull_down_;
  std::deque<Pad> pads_;
  std::deque<Function> functions_;
  PortMasks present_{};
  PortMasks usb_id_{};
  PortMasks inputs_{};
  PortMasks analog_{};
  PortMasks pulled_{};
  bool powered_ = true;
  std::array<unsigned, 16> line_ports_{};
};

}  // namespace motevp::stm32
