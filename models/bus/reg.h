#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "models/kernel/pinned.h"

namespace motevp {

constexpr uint32_t bit(unsigned position) { return uint32_t{1} << position; }
constexpr uint32_t bits(unsigned high, unsigned low) { return (~uint32_t{0} >> (31 - high)) & (~uint32_t{0} << low); }
// The value of the field that `mask` covers.
constexpr uint32_t field(uint32_t value, uint32_t mask) { return (value & mask) >> __builtin_ctz(mask); }

// A 32-bit register. No bit takes a write unless one of the masks says so.
class Reg : Pinned {
 public:
  Reg(std::string_view name, uint32_t offset);

  Reg& resets_to(uint32_t value) {
    value_ = value;
    return with(reset_value_, value);
  }
  Reg& writable(uint32_t mask = ~uint32_t{0}) { return with(writable_, mask); }
  Reg& write_1_clears(uint32_t mask) { return with(write_1_clears_, mask); }
  Reg& write_0_clears(uint32_t mask) { return with(write_0_clears_, mask); }
  // A write that `allowed` refuses changes nothing and calls nothing.
  Reg& write_only_if(std::function<bool()> allowed) {
    return hook(&Hooks::write_allowed, kGuarded, std::move(allowed));
  }
  Reg& after_write(std::function<void()> action) { return hook(&Hooks::after_write, kAfterWrite, std::move(action)); }
  // Gives the value that reads return. The debugger calls it too, so it must have no side effects.
  Reg& reads_as(std::function<uint32_t()> source) { return hook(&Hooks::source, kSourced, std::move(source)); }
  Reg& after_read(std::function<void()> action) { return hook(&Hooks::after_read, kAfterRead, std::move(action)); }
  // Lets a CPU skip a loop that polls it; see SteadyRead. Only a timer or an access may change its value, and a read
  // that leaves the value alone must leave every other steady register alone too.
  Reg& steady() { return with(steady_, true); }
  // It only holds a word for the firmware, so a debugger may write it.
  Reg& scratch() { return with(scratch_, true); }
  bool is_scratch() const { return scratch_; }

  // The model's side: no masks and no callbacks.
  uint32_t value() const { return value_; }
  bool any(uint32_t mask) const { return (value_ & mask) != 0; }
  uint32_t get(uint32_t mask) const { return field(value_, mask); }
  void store(uint32_t value) { value_ = value; }
  void set(uint32_t mask, bool on = true) { value_ = on ? value_ | mask : value_ & ~mask; }
  void clear(uint32_t mask) { value_ &= ~mask; }
  void put(uint32_t mask, uint32_t part) { value_ = (value_ & ~mask) | ((part << __builtin_ctz(mask)) & mask); }
  void reset() { value_ = reset_value_; }

  // For after_write(): the data of the write, with zeros in the bytes that it left out, and the value before it.
  uint32_t written() const { return written_; }
  uint32_t previous() const { return previous_; }
  bool rose(uint32_t mask) const { return (value_ & ~previous_ & mask) != 0; }
  bool fell(uint32_t mask) const { return (~value_ & previous_ & mask) != 0; }

  // For a debugger.
  const std::string& name() const { return *name_; }
  uint32_t offset() const { return offset_; }
  uint32_t peek() const { return has(kSourced) ? hooks_->source() : value_; }

 private:
  friend class RegisterBank;

  // A chip has hundreds of registers, and most have none of these.
  struct Hooks {
    std::function<void()> after_write;
    std::function<void()> after_read;
    std::function<uint32_t()> source;
    std::function<bool()> write_allowed;
  };
  enum Trait : uint8_t { kAfterWrite = 1, kAfterRead = 2, kSourced = 4, kGuarded = 8, kKept = 16 };

  bool has(unsigned traits) const { return (traits_ & traits) != 0; }  // any of them
  template <typename Function>
  Reg& hook(Function Hooks::*which, Trait trait, Function function) {
    traits_ = static_cast<uint8_t>(function ? traits_ | trait : traits_ & ~trait);
    return with(hooks().*which, std::move(function));
  }
  Hooks& hooks();
  void take(uint32_t data, uint32_t lanes) {
    previous_ = value_;
    written_ = data & lanes;
    value_ = (value_ & ~(writable_ & lanes)) | (written_ & writable_);
    value_ &= ~((written_ & write_1_clears_) | (~data & lanes & write_0_clears_));
  }
  template <typename T>
  Reg& with(T& setting, T value) {
    setting = std::move(value);
    return *this;
  }

  const std::string* name_;  // shared by all that have it
  std::unique_ptr<Hooks> hooks_;
  uint32_t offset_;
  uint32_t value_ = 0;
  uint32_t reset_value_ = 0;
  uint32_t writable_ = 0;
  uint32_t write_1_clears_ = 0;
  uint32_t write_0_clears_ = 0;
  uint32_t written_ = 0;
  uint32_t previous_ = 0;
  bool steady_ = false;
  bool scratch_ = false;
  uint8_t traits_ = 0;
};

}  // namespace motevp
