#pragma once

#include <forward_list>
#include <string_view>
#include <utility>
#include <vector>

#include "models/bus/bus_target.h"
#include "models/bus/register_bank.h"
#include "models/kernel/node.h"

namespace motevp {

// A bank of registers on a bus, behind a Gate, with timers and an interrupt line. A model declares each register and
// timer once, as a member:
//
//   Reg& data_ = reg("DATA", 0xc).writable(0xff).after_write([this] { start(); });
//   CycleTimer& frame_ = cycle_timer([this] { finish(); });
class Peripheral : public RegisterBank, public BusTarget {
 public:
  Peripheral(const sc_core::sc_module_name& name, Node& node, Gate& gate);

  // Restores the registers, cancels the timers and calls on_reset(), as the gate's reset does. No write callback runs.
  void reset();

 protected:
  template <typename Action>
  Timer& timer(Action action) {
    return timers_.emplace_front(node_.timeline, then_update_irq(std::move(action)));
  }
  template <typename Action>
  CycleTimer& cycle_timer(Action action) {
    return cycle_timer(clock(), std::move(action));
  }
  template <typename Action>
  CycleTimer& cycle_timer(Clock& its_clock, Action action) {
    return cycle_timers_.emplace_front(its_clock, then_update_irq(std::move(action)));
  }

  virtual void on_reset() {}

  // Warns once for each kind, as "NAME <what>".
  bool warned(std::string_view kind) const { return node_.warned(kind, basename()); }
  bool warn_again(std::string_view kind) { return node_.warn_again(kind, basename()); }
  [[gnu::cold]] void warn(std::string_view kind, std::string_view what);
  // Says that the instruction being executed asks for a feature that this model lacks.
  [[gnu::cold]] void unmodelled(std::string_view feature);

  // A model that must see every transaction overrides transport(), and calls this. No CPU then reaches it directly.
  void serve(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload) override;

  Node& node() const { return node_; }

 private:
  // The reads of a kept register that may be one wait.
  struct Polls {
    const Reg* target;
    Nanos time = 0;
    uint64_t events = 0;
    unsigned count = 0;
  };

  template <typename Action>
  auto then_update_irq(Action action) {
    return [this, action = std::move(action)]() mutable {
      action();
      update_irq();
    };
  }
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  bool direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  void note_kept(const Reg& target, bool written) override;
  Reg* reach(uint64_t offset);
  void serve_in_parts(tlm::tlm_generic_payload& payload);
  void refuse_unpowered(tlm::tlm_generic_payload& payload);

  Node& node_;
  sc_core::sc_time bus_wait_;  // the gate's, converted when it changes
  std::forward_list<Timer> timers_;
  std::forward_list<CycleTimer> cycle_timers_;
  std::vector<Polls> polls_;
};

}  // namespace motevp
