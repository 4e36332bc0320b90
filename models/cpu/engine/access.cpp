// The way of a load or store: the MPU, then the bit-band aliases, the core's own registers, a memory or the bus.
#include <algorithm>
#include <cstring>
#include <utility>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/semantics.h"

namespace motevp::cpu {
namespace {

constexpr HostOffset kBehindBus = 1;  // names no memory
constexpr HostOffset kInsideCore = 2;

bool is_private(uint32_t address) { return address >> 20 == 0xe00; }
bool is_bit_alias(uint32_t address) { return address >> 25 == 0x22 / 2 || address >> 25 == 0x42 / 2; }
uint32_t aliased_byte(uint32_t address) { return (address & 0xf000'0000) | (address & 0x01ff'ffff) >> 5; }
uint32_t low_bytes(uint32_t value, unsigned count) { return value & ~0u >> (32 - 8 * count); }

void copy_direct(Direction direction, const Region& region, uint32_t address, void* data, size_t size) {
  void* host = reinterpret_cast<void*>(region.offset + address);
  direction == Direction::kRead ? std::memcpy(data, host, size) : std::memcpy(host, data, size);
}

}  // namespace

inline void Cpu::finish_single(const MicroOp& op) {
  if (op.overlapped && touched_ != s_.last_memory) ++s_.cycles;
  write_back(s_, op, op.form);
}

inline void Cpu::finish_load(const MicroOp& op, uint32_t value) {
  s_.last_memory = touched_;
  s_.r[op.rd] = extend(value, op.width, op.is_signed);
}

// Returns the cycles. A bus makes most accesses wait equally long.
[[gnu::always_inline]] inline uint64_t Cpu::wait_on_bus(Nanos wait) {
  if (wait == 0) return 0;
  if (wait != last_wait_.time) last_wait_ = {wait, clock_.running() ? clock_.cycles_covering(wait) : 0};
  s_.cycles += last_wait_.cycles;
  return last_wait_.cycles;
}

bool Cpu::execute_single(const MicroOp& op) {
  const uint32_t address = address_of(s_, op, op.form);
  if (!is_aligned(address, op.width) || mpu_.enabled() || op.source != Source::kUnknown || !debug_.watchpoints_.empty())
    return execute_unusual(op, address);
  return op.kind == Kind::kStore ? store_single(op, address) : load_single(op, address);
}

[[gnu::noinline]] bool Cpu::execute_unusual(const MicroOp& op, uint32_t address) {
  const bool watched = !debug_.watchpoints_.empty() && debug_.watches(address, op.width);
  if (!is_aligned(address, op.width) || mpu_.enabled() || watched) return execute(op);
  if (op.source != Source::kUnknown && !confirm_source(op)) return false;
  return op.kind == Kind::kStore ? store_single(op, address) : load_single(op, address);
}

[[gnu::always_inline]] inline bool Cpu::load_single(const MicroOp& op, uint32_t address) {
  const Reading& last = skipper_.last_reading();
  if (address == last.address && op.width == last.width && s_.cycles + op.start < last.until) return repeat_load(op);
  const DirectRegister* const known = registers_.find(address);
  if (known == nullptr) return execute_on_register<Direction::kRead>(op, address);
  return RegisterBank::shows_stored(*known->reg) ? load_stored(op, address, *known)
                                                 : load_register(op, address, *known);
}

[[gnu::always_inline]] inline bool Cpu::store_single(const MicroOp& op, uint32_t address) {
  if (address - kNvicBase < kNvicBytes && op.width == 4 && privileged(s_)) return store_to_nvic(op, address);
  const DirectRegister* const known = registers_.find(address);
  return known != nullptr ? store_register(op, address, *known) : execute_on_register<Direction::kWrite>(op, address);
}

[[gnu::noinline]] bool Cpu::repeat_load(const MicroOp& op) {
  const Reading& last = skipper_.last_reading();
  s_.cycles += last.wait_cycles;
  touched_ = kBehindBus;
  finish_single(op);
  finish_load(op, last.value);
  if (!debug_.stepping_ && skipper_.follow_known_poll((&op)[1])) return false;
  skipper_.note_steady_read(last.address, last.value, last.until);
  return fits(s_, op) || leave((&op)[1]);
}

[[gnu::always_inline]] inline bool Cpu::finish_reading(const MicroOp& op, uint32_t address, RegisterBank::Answer answer,
                                                       Nanos wait) {
  const uint64_t wait_cycles = wait_on_bus(wait);
  const uint32_t value = op.width == 4 ? answer.value : low_bytes(answer.value >> 8 * (address % 4), op.width);
  answer.steady ? skipper_.note_steady_read({address, op.width, value, wait_cycles, ~uint64_t{0}})
                : skipper_.note_effect();
  touched_ = kBehindBus;
  finish_single(op);
  finish_load(op, value);
  return fits(s_, op) || leave((&op)[1]);
}

// No model runs, so the node's time can stay behind.
[[gnu::noinline]] bool Cpu::load_stored(const MicroOp& op, uint32_t address, const DirectRegister& known) {
  return finish_reading(op, address, RegisterBank::stored(*known.reg), known.gate->bus_wait);
}

[[gnu::noinline]] bool Cpu::load_register(const MicroOp& op, uint32_t address, const DirectRegister& known) {
  begin_step(&op);
  advance_node();
  const Nanos before = node_.now(), wait = known.gate->bus_wait;
  const RegisterBank::Answer answer = known.bank->serve_read(*known.reg);
  s_.deadline = std::min(s_.deadline, event_cycle());
  current_ = nullptr;
  return finish_reading(op, address, answer, node_.now() - before + wait);
}

[[gnu::noinline]] bool Cpu::store_register(const MicroOp& op, uint32_t address, const DirectRegister& known) {
  begin_step(&op);
  advance_node();
  const Nanos before = alive_at_ = node_.now(), wait = known.gate->bus_wait;
  const unsigned shift = 8 * (address % 4);
  known.bank->serve_write(*known.reg, s_.r[op.rd] << shift, low_bytes(~0u, op.width) << shift);
  wait_on_bus(node_.now() - before + wait);  // a DMA that it starts may be kept waiting
  s_.deadline = std::min(s_.deadline, event_cycle());
  skipper_.note_effect();
  touched_ = kBehindBus;
  finish_single(op);
  current_ = nullptr;
  return fits(s_, op) || leave((&op)[1]);
}

[[gnu::noinline]] bool Cpu::store_to_nvic(const MicroOp& op, uint32_t address) {
  write_nvic(address - kNvicBase, s_.r[op.rd]);
  skipper_.note_effect();
  touched_ = kInsideCore;
  finish_single(op);
  return fits(s_, op) || leave((&op)[1]);
}

template <Direction kDirection>
[[gnu::noinline]] bool Cpu::execute_on_register(const MicroOp& op, uint32_t address) {
  const bool inside_core = is_private(address);
  if (!inside_core && (!memory_.refused(address) || is_bit_alias(address))) return execute(op);
  begin_step(&op);
  uint32_t value = kDirection == Direction::kWrite ? low_bytes(s_.r[op.rd], op.width) : 0;
  touched_ = kInsideCore;
  const bool done = inside_core ? access_system({kDirection, mpu_mode()}, address, op.width, value)
                                : use_bus(kDirection, address, op.width, value);
  try {
    if (!done) value = report_bus_error({kDirection, mpu_mode()}, address);
  } catch (const Fault& fault) {
    return abandon(op, fault);
  }
  if (done && !inside_core) registers_.note(address, bus_.direct_register(address));
  finish_single(op);
  if (kDirection == Direction::kRead) finish_load(op, value);
  current_ = nullptr;
  return fits(s_, op) || leave((&op)[1]);
}

bool Cpu::perform_transfer(const MicroOp& op) {
  const uint32_t address = transfer_address(s_, op);
  const bool exclusive = within(op.kind, Kind::kLoadExclusive, Kind::kStoreExclusive);
  if (exclusive || (sys_.ccr & kTrapUnaligned) != 0) require_alignment(address, op.width);
  if (op.kind == Kind::kStoreExclusive && !std::exchange(s_.exclusive, false)) {
    s_.r[op.ra] = 1;
    return true;
  }

  const Direction direction = stores(op.kind) ? Direction::kWrite : Direction::kRead;
  const Access access{direction, op.variant != 0 ? Mpu::Mode::kUser : mpu_mode()};
  const uint32_t value = transfer(access, address, op.width, s_.r[op.rd]);
  s_.cycles += unaligned_cycles(address, op.width);
  finish_single(op);
  switch (op.kind) {
    case Kind::kLoadPc: return exchange(op, value);
    case Kind::kTableBranch: return branch(op, op.at.pc + 4 + 2 * value);
    case Kind::kStore: break;
    case Kind::kStoreExclusive: s_.r[op.ra] = 0; break;
    default:
      if (exclusive) s_.exclusive = true;
      finish_load(op, value);
  }
  return true;
}

Mpu::Mode Cpu::mpu_mode() const {
  if (s_.faultmask || s_.exception == kNmi || s_.exception == kHardFault) {
    if (privileged(s_)) return Mpu::Mode::kUrgent;
  }
  return privileged(s_) ? Mpu::Mode::kPrivileged : Mpu::Mode::kUser;
}

uint32_t Cpu::load(uint32_t address, unsigned width) {
  return transfer({Direction::kRead, mpu_mode()}, address, width);
}

uint32_t Cpu::load_vector(uint32_t address) {
  return transfer({Direction::kRead, Mpu::Mode::kUrgent, Cause::kVectorError, Cause::kVectorError}, address, 4);
}

void Cpu::store(uint32_t address, unsigned width, uint32_t value) {
  transfer({Direction::kWrite, mpu_mode()}, address, width, value);
}

uint32_t Cpu::transfer(const Access& access, uint32_t address, unsigned width, uint32_t value) {
  const bool writing = access.direction == Direction::kWrite;
  const HostOffset open = (writing ? s_.writable : s_.readable)[address >> kPageShift];
  if (open != 0 && width == 4 && address % 4 == 0 && !mpu_.enabled()) {
    touched_ = open;
    if (writing) write_host(open, address, value);
    return read_host<uint32_t>(open, address);
  }

  if (mpu_.enabled() || !debug_.watchpoints_.empty()) screen(access, address, width);
  value = writing ? low_bytes(value, width) : 0;
  return route(access, address, width, value) ? value : report_bus_error(access, address);
}

// The MPU and the watchpoints.
void Cpu::screen(const Access& access, uint32_t address, unsigned width) {
  if (mpu_.enabled() && access.denied != Cause::kVectorError) {
    const unsigned needed = access.direction == Direction::kWrite ? Mpu::kWrite : Mpu::kRead;
    for (const uint32_t byte : {address, address + width - 1}) {
      if ((mpu_.rights(byte, access.mode) & needed) == 0) throw Fault{access.denied, address};
    }
  }
  if (!debug_.watchpoints_.empty()) debug_.note_access(access.direction, address, width);
}

// Returns what a load gives, if the error does not end it.
[[gnu::noinline]] uint32_t Cpu::report_bus_error(const Access& access, uint32_t address) {
  if (access.failed != Cause::kPreciseError) throw Fault{access.failed, address};
  if (access.mode == Mpu::Mode::kUrgent && (sys_.ccr & kIgnoreUrgentBusFaults) != 0) return 0;
  // The write buffer lets the instruction complete first, unless ACTLR.DISDEFWBUF is set.
  const bool buffered = access.direction == Direction::kWrite && !is_private(address) && (sys_.actlr & 2) == 0;
  if (!buffered) throw Fault{Cause::kPreciseError, address};
  raise({Cause::kImpreciseError, address});
  return 0;
}

bool Cpu::route(const Access& access, uint32_t address, unsigned width, uint32_t& value) {
  if (is_private(address)) {
    touched_ = kInsideCore;
    return is_aligned(address, width) && access_system(access, address, width, value);
  }
  if (is_bit_alias(address)) return route_bit(access, address, width, value);

  const bool reading = access.direction == Direction::kRead;
  const Region* region = memory_.region_at(address);
  if (region != nullptr && region->covers(address, width) && (reading || region->writable)) {
    if (!reading) skipper_.note_store(*region, address, width);
    copy_direct(access.direction, *region, address, &value, width);
    touched_ = region->offset;
    if (reading && flash_.waits_at(address)) {
      s_.cycles += flash_.read(address, clock_cycle());
      const uint32_t last = address + width - 1;
      if (flash_.line_of(last) != flash_.line_of(address)) s_.cycles += flash_.read(last, clock_cycle());
    }
    open_page(access, *region, address);
    return true;
  }
  if (is_aligned(address, width)) return route_to_bus(access.direction, address, width, value);

  for (unsigned done = 0; done < width;) {
    const unsigned count = (address + done) % 2 == 0 && width - done >= 2 ? 2 : 1;
    uint32_t part = value >> 8 * done & ~(~0u << 8 * count);
    if (!route(access, address + done, count, part)) return false;
    value |= part << 8 * done;
    done += count;
  }
  return true;
}

// A write reads the whole unit that holds the bit, and writes it back.
bool Cpu::route_bit(const Access& access, uint32_t address, unsigned width, uint32_t& value) {
  const uint32_t unit = aliased_byte(address) & ~(width - 1);
  const unsigned bit = address / 4 % (8 * width);
  if (!debug_.watchpoints_.empty()) debug_.note_access(access.direction, aliased_byte(address), 1);
  uint32_t whole = 0;
  if (!route({Direction::kRead, access.mode}, unit, width, whole)) return false;
  if (access.direction == Direction::kRead) {
    value = whole >> bit & 1;
    return true;
  }
  whole = (whole & ~(1u << bit)) | (value & 1) << bit;
  s_.cycles += 2;
  return route(access, unit, width, whole);
}

bool Cpu::route_to_bus(Direction direction, uint32_t address, unsigned width, uint32_t& value) {
  return use_bus(direction, address, width, value);
}

[[gnu::always_inline]] inline bool Cpu::use_bus(Direction direction, uint32_t address, unsigned width,
                                                uint32_t& value) {
  touched_ = kBehindBus;
  advance_node();
  if (direction == Direction::kWrite) alive_at_ = node_.now();
  const Nanos before = node_.now() + bus_wait_;
  const bool done = bus_.transport(direction, address, reinterpret_cast<uint8_t*>(&value), width, bus_wait_);
  const Nanos after = node_.now() + bus_wait_;
  const uint64_t wait_cycles = wait_on_bus(after > before ? after - before : 0);
  s_.deadline = std::min(s_.deadline, event_cycle());
  if (const Nanos until = done && direction == Direction::kRead ? bus_.steady_until() : 0; until != 0) {
    skipper_.note_steady_read({address, width, value, wait_cycles, cycle_from(until)});
  } else {
    skipper_.note_effect();
  }
  return done;
}

void Cpu::open_page(const Access& access, const Region& region, uint32_t address) {
  const uint32_t page = address & ~(kPageSize - 1);
  const bool writing = access.direction == Direction::kWrite;
  if (!region.covers(page, kPageSize) || debug_.watches(page, kPageSize) || !mpu_.uniform(page, kPageSize)) return;
  if ((mpu_.rights(page, mpu_mode()) & (writing ? Mpu::kWrite : Mpu::kRead)) == 0) return;
  const bool waits = flash_.waits_at(page);
  if (waits != flash_.waits_at(page + kPageSize - 1)) return;
  const auto table = writing ? AddressSpace::kWritable : waits ? AddressSpace::kWaiting : AddressSpace::kReadable;
  memory_.open_page(table, page, region.offset);
}

std::optional<Region> Cpu::open_region(uint32_t address) {
  const Region* region = address >= 0xe000'0000 || is_bit_alias(address) ? nullptr : memory_.region_at(address);
  if (region == nullptr) return std::nullopt;
  Span span{};
  for (const uint32_t size : {uint32_t{1} << 25, kPageSize}) {  // the first keeps clear of the bit-band aliases
    span = {std::max(region->first, address & ~(size - 1)), std::min(region->last, address | (size - 1))};
    if (!debug_.watches(span.first, span.last - span.first + 1)) break;
    if (size == kPageSize) return std::nullopt;
  }
  if (mpu_.enabled()) span = mpu_.reach(address, mpu_mode(), Mpu::kRead | (region->writable ? Mpu::kWrite : 0u), span);
  if (span.first > span.last) return std::nullopt;
  return Region{span.first, span.last, region->offset, region->writable};
}

// Moves as much as lies in one place.
size_t Cpu::debug_access(Direction direction, uint32_t address, uint8_t* data, size_t size) {
  const unsigned offset = address % 4;
  const size_t in_word = std::min<size_t>(size, 4 - offset);
  if (is_private(address)) {
    uint32_t value = direction == Direction::kRead ? peek_system(address - offset) >> 8 * offset : 0;
    direction == Direction::kRead ? std::memcpy(data, &value, in_word) : std::memcpy(&value, data, in_word);
    if (direction == Direction::kWrite)
      write_system(address - offset, value << 8 * offset, ~0u >> (32 - 8 * in_word) << 8 * offset);
    return in_word;
  }
  if (is_bit_alias(address)) {
    uint8_t byte = 0;
    const unsigned bit = address / 4 % 8;
    if (debug_access(Direction::kRead, aliased_byte(address), &byte, 1) == 0) return 0;
    if (direction == Direction::kRead) *data = offset == 0 ? byte >> bit & 1 : 0;
    if (direction == Direction::kRead || offset != 0) return 1;
    byte = (byte & ~(1 << bit)) | (*data & 1) << bit;
    return debug_access(direction, aliased_byte(address), &byte, 1);
  }
  const Region* region = memory_.region_at(address);
  if (region == nullptr) return bus_.debug_transport(direction, address, data, in_word);
  size = std::min<uint64_t>(size, uint64_t{region->last} - address + 1);
  if (direction == Direction::kWrite && !region->writable) return bus_.debug_transport(direction, address, data, size);
  copy_direct(direction, *region, address, data, size);
  return size;
}

}  // namespace motevp::cpu
