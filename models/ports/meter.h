// Energy accounts. They integrate when something changes, never on a timestep.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "models/ports/rail.h"

namespace motevp {

struct Figure;
class Load;
class Node;

// The account of one component ("mcu", "radio", ...): what its loads use is billed to the state that it is in.
class Meter : Pinned {
 public:
  struct State {
    std::string name;
    Nanos time = 0;
    Energy energy = 0;
    uint64_t entries = 0;
  };

  // Starts in the first state, which counts as an entry only if time passes in it.
  Meter(Node& node, std::string component, const std::vector<std::string>& state_names);

  // `state` is an enum that lists the states in the order of their names.
  template <typename Enum>
  void enter(Enum state) {
    if (static_cast<size_t>(state) != state_) enter_index(static_cast<size_t>(state));
  }

  const std::string& component() const { return component_; }
  const std::string& state_name() const { return states_[state_].name; }
  size_t state() const { return state_; }
  const std::string& state_name(size_t state) const { return states_[state].name; }
  const std::vector<Load*>& loads() const { return loads_; }
  // Calls `visit` with what its loads ask of each of its rails, and a number that tells from which figures.
  template <typename Visit>
  void for_each_current(Visit visit) const {
    for (const Tap& tap : taps_) visit(tap.asked, tap.kinds);
  }

  // Each of these is up to now.
  const std::vector<State>& states();
  Energy energy();
  Energy assumed_energy() const;

  Signal<> entered;

 private:
  friend class Load;
  struct Tap {  // all of this component's loads on one rail
    Rail* rail;
    uint64_t salt;  // of its part in the node's digest
    Nanoamps current = 0;
    Nanoamps assumed = 0;
    Nanoamps asked = 0;
    uint64_t kinds = 0;
    StepIntegral energy{};  // each of its current, over the rail's flux
    StepIntegral assumed_energy{};
    std::vector<Load*> followers{};  // those that have ever drawn a current that varies
  };

  void enter_index(size_t next);
  Tap& attach(Load& load, Rail& rail);
  void settle(Nanos now);
  static void follow(const Tap& tap);

  Node& node_;
  Timeline& timeline_;
  std::string component_;
  std::vector<State> states_;
  std::list<Tap> taps_;
  std::vector<Load*> loads_;
  size_t state_ = 0;
  Nanos since_;        // it has been billed up to here
  Energy billed_ = 0;  // to the states
  uint64_t salt_;
  bool counted_ = false;
};

// A current in proportion to the voltage, as a curve for Load::draw().
const Figure& ohms_law();

// One current that a component draws from one rail: its core, a peripheral's clock, an I/O bank.
class Load : Pinned {
 public:
  Load(Meter& meter, Rail& rail, std::string name);

  // The current then follows the temperature and the rail, as far as its figures do. A model that follows the rail
  // itself gives `by_volts`, a curve that it keeps the current in proportion to, which must outlive the load.
  void draw(const Current& current, const Figure* by_volts = nullptr) {
    if (!(current == asked_)) ask(current, by_volts);
  }
  void draw_through(const Figure& resistance);  // across the rail, whose voltage it then follows

  const Rail& rail() const { return *tap_.rail; }
  const Figure* by_volts() const { return by_volts_; }
  const std::string& name() const { return name_; }
  bool used() const { return used_; }
  const Current& asked() const { return asked_; }
  Current current() const { return current_; }   // that flows
  Current priced(const Current& current) const;  // what would flow, were that drawn
  Charge charge() const { return charge_.total(current_.nanoamps, meter_.timeline_.now()); }
  Energy energy() const { return energy_.total(current_.nanoamps, tap_.rail->flux(meter_.timeline_.now())); }

 private:
  friend class Meter;

  void ask(const Current& current, const Figure* by_volts);
  void carry(Nanoamps nanoamps, Nanoamps assumed, Nanos now);
  void carry_priced();

  Meter& meter_;
  Meter::Tap& tap_;
  Current asked_;
  Current current_;
  uint64_t kind_ = 0;
  bool used_ = false;
  bool follows_ = false;
  const Figure* by_volts_ = nullptr;
  StepIntegral charge_;
  StepIntegral energy_;
  const Figure* resistance_ = nullptr;  // the last that it drew through
  Microvolts drawn_at_ = 0;
  std::string name_;
};

}  // namespace motevp
