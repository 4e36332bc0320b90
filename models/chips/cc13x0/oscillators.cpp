#include "models/chips/cc13x0/oscillators.h"

#include <cstring>

namespace motevp::cc13x0 {
namespace {

// The bank appears again at each of these offsets, where a write changes only some bits.
constexpr uint64_t kSetWindow = 0x40;
constexpr uint64_t kClearWindow = 0x80;
constexpr uint64_t kMask4Window = 0x100;
constexpr uint64_t kMask8Window = 0x180;
constexpr uint64_t kMask16Window = 0x200;

}  // namespace

Oscillators::Oscillators(const sc_core::sc_module_name& name, Node& node, Gate& gate, const Part& part, double drift)
    : Peripheral(name, node, gate),
      crystal_rate_(to_hertz(kNominalRate.value() * (1 + drift))),
      rc_rate_(to_hertz(part.value("rc_oscillator.rate", Unit::kHertz))),
      start_time_(part.duration("crystal.start_time")) {
  keep({0x04, 0x08, 0x0c, 0x10, 0x14, 0x18, 0x1c, 0x20, 0x24, 0x28, 0x2c, 0x30});  // analog trims
  reg("STAT0", 0x34).reads_as([this] { return status(); });
  keep({0x38, 0x3c});  // the crystal's amplitude
}

void Oscillators::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const uint64_t offset = payload.get_address();
  if (offset < kSetWindow || !payload.is_write()) {
    serve(payload, delay);
    return;
  }
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  uint32_t data = 0;
  std::memcpy(&data, payload.get_data_ptr(), std::min<size_t>(payload.get_data_length(), sizeof data));
  // Only CTL0 has an effect, so masked writes to the trims are dropped.
  if (offset < kMask4Window) {
    if (offset % kSetWindow >= 4) return;
    const uint32_t mask = data << (8 * (offset % 4));
    serve_write(control_, offset < kClearWindow ? mask : 0, mask);
    return;
  }
  const unsigned width = offset >= kMask16Window ? 16 : offset >= kMask8Window ? 8 : 4;
  const uint64_t shift = 4 * (offset % (kMask16Window - kMask8Window));
  if (shift < 32)
    serve_write(control_, (data & bits(width - 1, 0)) << shift, (data >> width & bits(width - 1, 0)) << shift);
}

void Oscillators::control_written() {
  if (control_.rose(kHighFromCrystal) && !on_crystal_) ready_at_ = node().now() + start_time_;
  changed.emit();
}

uint32_t Oscillators::status() const {
  const bool switch_pending = control_.any(kHighFromCrystal) != on_crystal_ && node().now() >= crystal_ready_at();
  return control_.get(kLowSource) << 29 | (on_crystal_ ? bit(28) : bit(22)) | (crystal_powered() ? bit(15) : 0) |
         (switch_pending ? bit(0) : 0);
}

double Oscillators::converter_hz() const {
  const uint32_t source = control_.get(bits(8, 7));
  return (source == 2 ? crystal_rate_ : kNominalRate).value() / (source == 0 ? 1 : 2);
}

double Oscillators::reference_hz(const Clock& slow_clock) const {
  constexpr double kDivisor = 1536;
  const uint32_t source = control_.get(bits(6, 5));
  return source >= 2 ? slow_clock.rate().value() : (source == 1 ? crystal_rate_ : kNominalRate).value() / kDivisor;
}

void Oscillators::switch_source() {
  on_crystal_ = control_.any(kHighFromCrystal);
  changed.emit();
}

}  // namespace motevp::cc13x0
