// The private peripheral bus: NVIC, SCB, SysTick, MPU, FPU, DWT and ITM registers (DDI 0403, B3 and C1).
#include "models/cpu/engine/cpu.h"
#include "models/cpu/isa/float_unit.h"

namespace motevp::cpu {
namespace {

enum Address : uint32_t {
  kItmStimulus = 0xe000'0000,
  kItmTer = 0xe000'0e00,
  kItmTpr = 0xe000'0e40,
  kItmTcr = 0xe000'0e80,
  kDwtCtrl = 0xe000'1000,
  kDwtCyccnt = 0xe000'1004,
  kDwtPcsr = 0xe000'101c,
  kIctr = 0xe000'e004,
  kActlr = 0xe000'e008,
  kSysTickBase = 0xe000'e010,
  kIpr = 0xe000'e400,
  kCpuid = 0xe000'ed00,
  kIcsr = 0xe000'ed04,
  kVtor = 0xe000'ed08,
  kAircr = 0xe000'ed0c,
  kScr = 0xe000'ed10,
  kCcr = 0xe000'ed14,
  kShpr = 0xe000'ed18,
  kShcsr = 0xe000'ed24,
  kCfsr = 0xe000'ed28,
  kHfsr = 0xe000'ed2c,
  kDfsr = 0xe000'ed30,
  kMmfar = 0xe000'ed34,
  kBfar = 0xe000'ed38,
  kCpacr = 0xe000'ed88,
  kMpuBase = 0xe000'ed90,
  kDemcr = 0xe000'edfc,
  kStir = 0xe000'ef00,
  kFpccr = 0xe000'ef34,
  kFpcar = 0xe000'ef38,
  kFpdscr = 0xe000'ef3c,
  kMvfr0 = 0xe000'ef40,
  kMvfr1 = 0xe000'ef44,
  kVendorBase = 0xe004'2000,  // the chip's, such as ST's DBGMCU
  kRomTable = 0xe00f'f000,
};

constexpr uint32_t kStimulusBytes = 0x80;
constexpr uint32_t kSysTickBytes = 0x10;
constexpr uint32_t kIprBytes = 0xf0;
constexpr uint32_t kShprBytes = 0xc;
constexpr uint32_t kMpuBytes = 0x2c;
constexpr uint32_t kTraceEnable = 1u << 24;

enum NvicBank : uint32_t { kSetEnable, kClearEnable, kSetPending, kClearPending, kActiveBits };

struct HandlerBit {
  unsigned bit;
  Exception number;
  ExceptionSet Nvic::*set;
};

constexpr std::array<HandlerBit, 14> kShcsrBits{{{0, kMemManage, &Nvic::active},
                                                 {1, kBusFault, &Nvic::active},
                                                 {3, kUsageFault, &Nvic::active},
                                                 {7, kSvCall, &Nvic::active},
                                                 {8, kDebugMonitor, &Nvic::active},
                                                 {10, kPendSv, &Nvic::active},
                                                 {11, kSysTick, &Nvic::active},
                                                 {12, kUsageFault, &Nvic::pending},
                                                 {13, kMemManage, &Nvic::pending},
                                                 {14, kBusFault, &Nvic::pending},
                                                 {15, kSvCall, &Nvic::pending},
                                                 {16, kMemManage, &Nvic::enabled},
                                                 {17, kBusFault, &Nvic::enabled},
                                                 {18, kUsageFault, &Nvic::enabled}}};

bool has_priority(unsigned number) { return number >= kFirstIrq || (0xd870 >> number & 1) != 0; }

}  // namespace

bool Cpu::access_system(const Access& access, uint32_t address, unsigned width, uint32_t& value) {
  const bool open_to_user =
      address - kItmStimulus < kStimulusBytes || (address == kStir && (sys_.ccr & kUserMayPend) != 0);
  if (access.mode == Mpu::Mode::kUser && !open_to_user) return false;
  if (address >= kVendorBase && address < kRomTable) return route_to_bus(access.direction, address, width, value);

  const unsigned shift = 8 * (address % 4);
  const uint32_t word = address & ~3u;
  const uint32_t lanes = ~0u >> (32 - 8 * width) << shift;
  if (access.direction == Direction::kWrite && word - kNvicBase < kNvicBytes) {  // it needs no time
    write_nvic(word - kNvicBase, value << shift);
    skipper_.note_effect();
    return true;
  }
  advance_node();
  if (access.direction == Direction::kWrite) {
    write_system(word, value << shift, lanes);
    s_.deadline = std::min(s_.deadline, event_cycle());
    skipper_.note_effect();
  } else {
    const Nanos until = word - kSysTickBase < kSysTickBytes ? systick_.steady_until(word - kSysTickBase)
                        : word == kDwtCyccnt                ? 0
                                                            : kNever;
    value = ((word == kSysTickBase ? systick_.read(0) : peek_system(word)) & lanes) >> shift;
    until == 0 ? skipper_.note_effect() : skipper_.note_steady_read(address, value, cycle_from(until));
  }
  return true;
}

bool Cpu::counting_cycles() const { return (sys_.demcr & kTraceEnable) != 0 && (sys_.dwt_ctrl & 1) != 0; }

uint32_t Cpu::peek_nvic(uint32_t offset) const {
  const uint32_t bank = offset / 0x80;
  const ExceptionSet& set = bank <= kClearEnable ? nvic_.enabled : bank == kActiveBits ? nvic_.active : nvic_.pending;
  const unsigned first = kFirstIrq + offset % 0x80 * 8;
  uint32_t value = 0;
  set.for_each([&](unsigned number) { value |= number - first < 32 ? 1u << (number - first) : 0; });
  return value;
}

uint32_t Cpu::peek_icsr() const {
  bool irq_pending = false;
  nvic_.pending.for_each([&](unsigned number) { irq_pending |= number >= kFirstIrq; });
  unsigned waiting = nvic_.first_waiting();
  const bool below_basepri = s_.basepri != 0 && nvic_.group_priority(waiting) >= nvic_.group_of(s_.basepri);
  if (below_basepri || (s_.faultmask && waiting != kNmi)) waiting = kNoException;
  return uint32_t{nvic_.pending.has(kNmi)} << 31 | uint32_t{nvic_.pending.has(kPendSv)} << 28 |
         uint32_t{nvic_.pending.has(kSysTick)} << 26 | uint32_t{irq_pending} << 22 | waiting << 12 |
         uint32_t{s_.exception != kNoException && nvic_.active.count() <= 1} << 11 | s_.exception;
}

uint32_t Cpu::peek_system(uint32_t address) const {
  if (address - kSysTickBase < kSysTickBytes) return systick_.peek(address - kSysTickBase);
  if (address - kNvicBase < kNvicBytes) return peek_nvic(address - kNvicBase);
  if (address - kMpuBase < kMpuBytes) return mpu_.read(address - kMpuBase);
  if (address - kItmStimulus < kStimulusBytes) return 1;  // always ready
  uint32_t value = 0;
  if (address - kIpr < kIprBytes || address - kShpr < kShprBytes) {
    const unsigned first = address >= kShpr ? kMemManage + address - kShpr : kFirstIrq + address - kIpr;
    for (unsigned i = 0; i < 4; ++i) value |= static_cast<uint32_t>(nvic_.priority[first + i]) << 8 * i;
    return value;
  }
  const bool m4 = model_ == Model::kM4;
  switch (address) {
    case kItmTer: return sys_.itm_ter;
    case kItmTpr: return sys_.itm_tpr;
    case kItmTcr: return sys_.itm_tcr;
    case kDwtCtrl: return sys_.dwt_ctrl | 4u << 28;
    case kDwtCyccnt: return sys_.cyccnt + counted_cycles();
    case kDwtPcsr: return pc();
    case kIctr: return (nvic_.end - kFirstIrq - 1) / 32;
    case kActlr: return sys_.actlr;
    case kCpuid: return m4 ? 0x410f'c241 : 0x412f'c231;
    case kIcsr: return peek_icsr();
    case kVtor: return sys_.vtor;
    case kAircr: return 0xfa05'0000 | nvic_.grouping << 8;
    case kScr: return sys_.scr;
    case kCcr: return sys_.ccr;
    case kShcsr:
      for (const HandlerBit& each : kShcsrBits) value |= uint32_t{(nvic_.*each.set).has(each.number)} << each.bit;
      return value;
    case kCfsr: return sys_.cfsr;
    case kHfsr: return sys_.hfsr;
    case kDfsr: return sys_.dfsr;
    case kMmfar: return sys_.mmfar;
    case kBfar: return sys_.bfar;
    case kCpacr: return sys_.cpacr;
    case kDemcr: return sys_.demcr;
    case kFpccr: return m4 ? sys_.fpccr : 0;
    case kFpcar: return sys_.fpcar;
    case kFpdscr: return sys_.fpdscr;
    case kMvfr0: return m4 ? 0x1011'0021 : 0;
    case kMvfr1: return m4 ? 0x1100'0011 : 0;
    default: return 0;
  }
}

void Cpu::write_nvic(uint32_t offset, uint32_t value) {
  const uint32_t bank = offset / 0x80;
  const unsigned first = kFirstIrq + offset % 0x80 * 8;
  for (; value != 0 && first + __builtin_ctz(value) < nvic_.end; value &= value - 1) {
    const unsigned number = first + __builtin_ctz(value);
    if (bank == kClearPending) {
      // A line that is still high keeps its interrupt pending, unless that is being handled.
      if (!nvic_.level.has(number) || nvic_.active.has(number)) nvic_.pending.set(number, false);
    } else if (bank == kSetPending) {
      set_pending(number);
    } else if (bank <= kClearEnable) {
      nvic_.enabled.set(number, bank == kSetEnable);
    }
  }
  if (bank == kSetEnable || bank == kSetPending) reconsider();
}

void Cpu::write_priorities(unsigned first, uint32_t value, uint32_t lanes) {
  for (unsigned number = first; lanes != 0 && number < nvic_.end; ++number, value >>= 8, lanes >>= 8) {
    if ((lanes & 1) != 0 && has_priority(number))
      nvic_.priority[number] = static_cast<int16_t>(value & nvic_.priority_mask);
  }
}

void Cpu::write_trace(uint32_t address, uint32_t value, uint32_t lanes) {
  if (address == kItmStimulus && (sys_.demcr & kTraceEnable) != 0 && (sys_.itm_tcr & sys_.itm_ter & 1) != 0) {
    node_.console.emit({reinterpret_cast<const char*>(&value), static_cast<size_t>(__builtin_popcount(lanes) / 8)});
  }
  if (address == kItmTer) sys_.itm_ter = value;
  if (address == kItmTpr) sys_.itm_tpr = value & 15;
  if (address == kItmTcr) sys_.itm_tcr = value & 0x007f'0f1f;

  const uint32_t count = address == kDwtCyccnt ? value : peek_system(kDwtCyccnt);
  if (address == kDwtCtrl) sys_.dwt_ctrl = value & 0x007f'1fff;
  if (address == kDemcr) sys_.demcr = value & 0x010d'07f1;
  sys_.cyccnt = count - counted_cycles();
}

// A load or store meets the counter in its last cycle.
uint32_t Cpu::counted_cycles() const {
  if (!counting_cycles()) return 0;
  if (current_ == nullptr) return static_cast<uint32_t>(cycles());
  const bool overlap_broken = current_->overlapped && touched_ != s_.last_memory;
  return static_cast<uint32_t>(cycles()) + current_[1].start - current_->start + (overlap_broken ? 1 : 0);
}

// `value` is zero outside `lanes`.
void Cpu::write_system(uint32_t address, uint32_t value, uint32_t lanes) {
  const uint32_t merged = lanes == ~0u || address == kItmStimulus ? value : value | (peek_system(address) & ~lanes);
  if (address < kIctr || address == kDemcr) return write_trace(address, merged, lanes);
  if (address - kSysTickBase < kSysTickBytes) return systick_.write(address - kSysTickBase, merged);
  if (address - kNvicBase < kNvicBytes) write_nvic(address - kNvicBase, value);
  if (address - kIpr < kIprBytes) write_priorities(kFirstIrq + address - kIpr, value, lanes);
  if (address - kShpr < kShprBytes) write_priorities(kMemManage + address - kShpr, value, lanes);
  if (address - kMpuBase < kMpuBytes) mpu_.write(address - kMpuBase, merged);
  const uint32_t fpu = model_ == Model::kM4 ? merged : 0;
  switch (address) {
    case kActlr: sys_.actlr = merged & 0x307; break;
    case kIcsr:
      if ((value >> 31 & 1) != 0) pend(kNmi);
      if ((value >> 27 & 1) != 0) nvic_.pending.set(kPendSv, false);
      if ((value >> 28 & 1) != 0) pend(kPendSv);
      if ((value >> 25 & 1) != 0) nvic_.pending.set(kSysTick, false);
      if ((value >> 26 & 1) != 0) pend(kSysTick);
      break;
    case kVtor: sys_.vtor = merged & ~0x7fu; break;
    case kAircr:
      if (value >> 16 != 0x05fa) break;
      nvic_.grouping = value >> 8 & 7;
      if ((value & 4) != 0) reset_requested.emit();
      break;
    case kScr: sys_.scr = merged & 0x16; break;
    case kCcr: sys_.ccr = merged & 0x31b; break;
    case kShcsr:
      for (const HandlerBit& each : kShcsrBits) (nvic_.*each.set).set(each.number, (merged >> each.bit & 1) != 0);
      break;
    case kCfsr: sys_.cfsr &= ~value; break;
    case kHfsr: sys_.hfsr &= ~value; break;
    case kDfsr: sys_.dfsr &= ~value; break;
    case kMmfar: sys_.mmfar = merged; break;
    case kBfar: sys_.bfar = merged; break;
    case kCpacr: sys_.cpacr = fpu & 0x00f0'0000; break;
    case kStir:
      if (kFirstIrq + (value & 0x1ff) < nvic_.end) pend(kFirstIrq + (value & 0x1ff));
      break;
    case kFpccr: sys_.fpccr = fpu & 0xc000'017b; break;
    case kFpcar: sys_.fpcar = fpu & ~7u; break;
    case kFpdscr: sys_.fpdscr = fpu & kFpscrModes; break;
    default: break;
  }
  mode_changed();
}

}  // namespace motevp::cpu
