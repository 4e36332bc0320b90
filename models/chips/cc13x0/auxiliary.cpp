#include "models/chips/cc13x0/auxiliary.h"

#include <cmath>

#include "models/chips/cc13x0/peripherals.h"

namespace motevp::cc13x0 {
namespace {

constexpr unsigned kAdcChannel = 7;
constexpr size_t kAlmostFull = 3;
constexpr uint32_t kFifoAlmostFullFlag = bit(8);
constexpr uint32_t kAdcIrqFlag = bit(10);
constexpr unsigned kAuxFlagCount = 11;

// A read takes a semaphore, and gives 1 if it was free. Writing 1 gives it back.
class Semaphores final : public Peripheral {
 public:
  Semaphores(const sc_core::sc_module_name& name, Node& node, Gate& gate, unsigned count)
      : Peripheral(name, node, gate) {
    for (unsigned number = 0; number < count; ++number) {
      Reg& free = reg("SMPH", 4 * number).resets_to(1);
      free.after_read([&free] { free.store(0); }).after_write([&free] { free.set(free.written() & 1); });
      all.push_back(&free);
    }
  }

  std::vector<Reg*> all;
};

// AUX_TDC, as TI's power driver uses it to calibrate the RC oscillators: it counts both edges of one clock over some
// periods of another.
class TimeToDigital final : public Peripheral {
 public:
  TimeToDigital(const sc_core::sc_module_name& name, Node& node, Gate& gate, const Oscillators& oscillators,
                const Clock& slow_clock, AuxEvents& events)
      : Peripheral(name, node, gate), oscillators_(oscillators), slow_clock_(slow_clock), events_(events) {
    command_.after_write([this] { obey(); });
    keep({0x0c, 0x14, 0x20, 0x24});
  }

 private:
  enum Command : uint32_t { kClearResult, kRunFromEdge, kRun, kAbort };
  enum : uint32_t { kIdle = 0x06, kCounting = 0x08, kDone = bit(6), kReferenceToReference = 0x1d1d };

  void obey() {
    if (command_.written() % 4 == kClearResult) result_.store(0);
    done_.cancel();
    status_.store(kIdle);
    if (command_.written() % 4 != kRunFromEdge && command_.written() % 4 != kRun) return;
    if ((sources_.value() & 0x1f1f) != kReferenceToReference)
      return unmodelled("a time between other events than ACLK_REF");
    const uint32_t periods = counts_stops_.any(1) ? std::max(stops_.value(), 1U) : 1;
    const double period = 1 / oscillators_.reference_hz(slow_clock_);
    edges_ = std::lround(2 * oscillators_.converter_hz() * periods * period);
    status_.store(kCounting);
    done_.after(from_seconds((periods + 0.5) * period));  // the first edge comes after half a period, on average
  }

  const Oscillators& oscillators_;
  const Clock& slow_clock_;
  AuxEvents& events_;
  uint32_t edges_ = 0;
  Reg& command_ = reg("CTL", 0x00);
  Reg& status_ = reg("STAT", 0x04).resets_to(kIdle).steady();
  Reg& result_ = reg("RESULT", 0x08);
  Reg& sources_ = reg("TRIGSRC", 0x10).writable(0x3f3f);
  Reg& stops_ = reg("TRIGCNTLOAD", 0x18).writable(0xffff);
  Reg& counts_stops_ = reg("TRIGCNTCFG", 0x1c).writable(1);
  Timer& done_ = timer([this] {
    result_.store(edges_);
    status_.store(kIdle | kDone);
    events_.raise(AuxEvents::kTdcDone);
  });
};

}  // namespace

AnalogInterface::AnalogInterface(const sc_core::sc_module_name& name, Node& node, Gate& gate)
    : Peripheral(name, node, gate) {
  for (unsigned index = 0; index < words_.size(); ++index)
    words_[index] = &reg("DIR", 4 * index).writable().after_write([this] { changed.emit(); });
  keep({0x30, 0x38});
}

void AnalogInterface::change(unsigned index, uint8_t mask, uint8_t value) {
  const unsigned shift = 8 * (index % 4);
  Reg& word = *words_[index / 4 % words_.size()];
  word.store((word.value() & ~(uint32_t{mask} << shift)) | uint32_t{static_cast<uint8_t>(value & mask)} << shift);
}

// In the last three windows, 4, 8 or 16 bits of data have as many of mask above them.
void AnalogInterface::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  enum Window : uint64_t { kSetBits = 0x10, kClearBits = 0x20, kStatus = 0x30, kBy4 = 0x40, kBy8 = 0x60, kBy16 = 0x80 };
  const uint64_t start = payload.get_address();
  if (!payload.is_write() || start < kSetBits || (start >= kStatus && start < kBy4) || start >= kBy16 + 0x20)
    return serve(payload, delay);
  const uint8_t* const data = payload.get_data_ptr();
  const unsigned length = payload.get_data_length();
  for (unsigned at = 0; at < length; ++at) {
    const auto offset = static_cast<unsigned>(start + at);
    if (offset < kStatus) {
      change(offset % 16, data[at], offset < kClearBits ? 0xff : 0);
    } else if (offset < kBy8) {
      change((offset - kBy4) / 2, data[at] >> 4 << (4 * (offset % 2)), data[at] << (4 * (offset % 2)));
    } else if (offset < kBy16) {
      if (offset % 2 == 0 && at + 1 < length) change((offset - kBy8) / 2, data[at + 1], data[at]);
    } else if (offset % 4 < 2 && at + 2 < length) {
      change((offset - kBy16) / 4 * 2 + offset % 4, data[at + 2], data[at]);
    }
  }
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  changed.emit();
}

AuxControl::AuxControl(const sc_core::sc_module_name& name, Node& node, Gate& gate, Level& forced_on, Rtc& rtc,
                       const Oscillators& oscillators)
    : Peripheral(name, node, gate), forced_on_(forced_on) {
  // Drivers poll these after they have written them.
  for (const uint32_t offset : {0x00, 0x5c}) reg("MODCLKEN", offset).writable(0xff);
  for (const uint32_t offset : {0x08, 0x10}) {
    const Reg& request = reg("REQ", offset).writable(1);
    reg("ACK", offset + 4).reads_as([this, &request, offset] {
      return offset == 0x08 && forced_on_.high() ? 0 : request.value();
    });
  }
  const Reg& disconnect = reg("MCUBUSCTL", 0x48).writable(1);
  reg("MCUBUSSTAT", 0x4c).reads_as([this, &disconnect] { return disconnect.any(1) && !forced_on_.high() ? 3 : 0; });
  reg("AONCTLSTAT", 0x50).reads_as([this] { return forced_on_.high() ? 2 : 0; });
  handshake("TDCCLKCTL", 0x34);
  handshake("REFCLKCTL", 0x38);
  keep({0x28, 0x2c, 0x54});

  const Reg& low = reg("RTCSUBSECINC0", 0x3c).writable(0xffff);
  const Reg& high = reg("RTCSUBSECINC1", 0x40).writable(0xff);
  Reg& update = handshake("RTCSUBSECINCCTL", 0x44);
  update.after_write([&] {
    if (update.rose(1)) rtc.set_increment(high.value() << 16 | low.value(), oscillators.slow_clock_from_fast());
  });
  forced_on.changed.connect([this](bool /*on*/) { refresh(); });
}

// Bit 1 acknowledges the request in bit 0.
Reg& AuxControl::handshake(const char* name, uint32_t offset) {
  Reg& request = reg(name, offset).writable(1);
  return request.reads_as([&request] { return 3 * request.value(); });
}

void AuxControl::update_outputs() {
  if (power_off_.any(1) && !forced_on_.high()) {
    reset();
    powered_off.emit();
  }
  adc_clock.set(adc_clock_.any(1));
}

AuxEvents::AuxEvents(const sc_core::sc_module_name& name, Node& node, Gate& gate, Events& events)
    : Peripheral(name, node, gate), events_(events) {
  Reg& clear = reg("EVTOMCUFLAGSCLR", 0x38);
  clear.after_write([this, &clear] { flags_.clear(clear.written()); });
  keep({0x00, 0x04, 0x08, 0x0c, 0x10, 0x18, 0x1c, 0x20, 0x24, 0x34, 0x3c, 0x40});
  events.dma_done[kAdcChannel].changed.connect([this](bool /*done*/) { refresh(); });
}

void AuxEvents::raise(Flag flag) {
  flags_.set(flag);
  refresh();
}

void AuxEvents::see_fifo(size_t samples, bool failed) {
  samples_ = samples;
  fifo_failed_ = failed;
  refresh();
}

void AuxEvents::update_outputs() {
  enum : uint32_t { kWhenAlmostFull = bit(0), kUsesDma = bit(1), kSingles = bit(2) };
  const bool by_dma = dma_.any(kUsesDma);
  if (samples_ == kAlmostFull) flags_.set(kFifoAlmostFullFlag);
  if (fifo_failed_ || (by_dma ? events_.dma_done[kAdcChannel].high() : samples_ != 0)) flags_.set(kAdcIrqFlag);
  const bool asks = by_dma && samples_ >= (dma_.any(kWhenAlmostFull) ? kAlmostFull : 1);
  events_.set(kAdcSingleRequest, asks && dma_.any(kSingles));
  events_.set(kAdcBurstRequest, asks && !dma_.any(kSingles));
  for (unsigned index = 0; index < kAuxFlagCount; ++index) events_.set(kAuxEvents + index, flags_.any(bit(index)));
  adc_irq.set(flags_.any(kAdcIrqFlag));
}

PeripheralPtr make_semaphores(Node& node, Gate& gate) {
  auto bank = std::make_unique<Semaphores>("SMPH", node, gate, 32);
  for (size_t number = 0; number < bank->all.size(); ++number)
    bank->reg("PEEK", 0x800 + 4 * number).reads_as([free = bank->all[number]] { return free->value(); });
  return bank;
}

// With no sensor controller to give a semaphore back, one that is taken automatically is taken at once or never.
PeripheralPtr make_aux_semaphores(Node& node, Gate& gate, AuxEvents& events) {
  auto bank = std::make_unique<Semaphores>("AUX_SMPH", node, gate, 8);
  Reg& wanted = bank->reg("AUTOTAKE", 0x20).writable(7);
  wanted.after_write([&wanted, &semaphores = *bank, &events] {
    if (semaphores.serve_read(*semaphores.all[wanted.value()]).value != 0) events.raise(AuxEvents::kSemaphoreTaken);
  });
  return bank;
}

PeripheralPtr make_time_to_digital(Node& node, Gate& gate, const Oscillators& oscillators, const Clock& slow_clock,
                                   AuxEvents& events) {
  return std::make_unique<TimeToDigital>("AUX_TDC", node, gate, oscillators, slow_clock, events);
}

}  // namespace motevp::cc13x0
