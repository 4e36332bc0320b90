// The part of a Peripheral that needs no SystemC: its registers, and what an access to one does.
#pragma once

#include <initializer_list>
#include <memory>
#include <string_view>
#include <vector>

#include "models/bus/gate.h"
#include "models/bus/reg.h"

namespace motevp {

class RegisterBank {
 public:
  struct Answer {
    uint32_t value;
    bool steady;  // see SteadyRead
  };

  RegisterBank(const RegisterBank&) = delete;
  RegisterBank& operator=(const RegisterBank&) = delete;

  // Public, so that a model with several banks can hold them as members.
  Reg& reg(std::string_view name, uint32_t offset);
  void keep(std::initializer_list<uint32_t> offsets);  // registers whose settings change nothing that is modelled

  Signal<bool> irq;  // emitted when irq_level() changes

  // An access to a register, as a transaction makes it. The gate must be open, and the node's time up to date unless a
  // read only shows what is stored.
  static bool shows_stored(const Reg& target) { return !target.has(Reg::kSourced | Reg::kAfterRead | Reg::kKept); }
  static Answer stored(const Reg& target) { return {target.value_, target.steady_}; }
  Answer serve_read(Reg& target) {
    if (shows_stored(target)) return stored(target);
    const Answer answer = read_register(target);
    if (!answer.steady) follow_access();
    return answer;
  }
  void serve_write(Reg& target, uint32_t data, uint32_t lanes) {  // `lanes` has ones in the bytes that are written
    write_register(target, data, lanes);
    follow_access();
  }

 protected:
  explicit RegisterBank(Gate& gate) : gate_(gate) {}
  ~RegisterBank() = default;

  // Read again after each write, timer and reset, and after a read that has a callback. Call update_irq() after any
  // other change, such as from a pin.
  virtual bool irq_level() const { return false; }
  void update_irq() {
    if (irq_level() != irq_) irq.emit(irq_ = !irq_);
  }
  // Brings all else that follows from the registers up to date, such as further interrupts and DMA requests. It runs
  // after each reset and write, after a read that has a callback and is not steady, and in refresh().
  virtual void update_outputs() {}
  // Call it after a change that no access made.
  void refresh() {
    update_outputs();
    update_irq();
  }

  Clock& clock() const { return gate_.clock; }

 private:
  friend class Peripheral;

  virtual void note_kept(const Reg& target, bool written) = 0;

  Reg* find(uint64_t offset) const;
  Answer read_register(Reg& target) {
    const uint32_t value = target.peek();
    if (target.has(Reg::kKept)) note_kept(target, false);
    if (!target.has(Reg::kAfterRead)) return {value, target.steady_};
    target.hooks_->after_read();
    return {value, target.steady_ && target.peek() == value};
  }
  void write_register(Reg& target, uint32_t data, uint32_t lanes) {
    if (target.has(Reg::kGuarded) && !target.hooks_->write_allowed()) return;
    target.take(data, lanes);
    if (target.has(Reg::kAfterWrite)) target.hooks_->after_write();
    if (target.has(Reg::kKept)) note_kept(target, true);
  }
  void follow_access() {
    update_irq();
    update_outputs();
  }

  Gate& gate_;
  std::vector<std::unique_ptr<Reg>> regs_;  // by offset
  bool irq_ = false;
};

// To a register what a DMI pointer is to a memory: the way to it, with no bus in between.
struct DirectRegister {
  RegisterBank* bank = nullptr;
  Reg* reg = nullptr;
  const Gate* gate = nullptr;
};

}  // namespace motevp
