#include "models/ip/stm32/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/bus/level.h"

namespace motevp::stm32 {
namespace {

constexpr uint32_t kCrcPolynomial = 0x04c1'1db7;
constexpr uint32_t kRngOn = bit(2), kRngInterrupt = bit(3);
constexpr uint32_t kNumberReady = bit(0), kClockMissing = bit(1), kClockWasMissing = bit(5);
constexpr unsigned kCyclesPerNumber = 40;

constexpr uint32_t kPolynomialSize = bits(4, 3), kReversesInput = bits(6, 5), kReversesOutput = bit(7);

// Within each group of `width` bits.
uint32_t mirrored(uint32_t value, unsigned width) {
  uint32_t result = 0;
  for_each_bit(value,
               [&](unsigned position) { result |= bit(position / width * width + width - 1 - position % width); });
  return result;
}

}  // namespace

Crc::Crc(const sc_core::sc_module_name& name, Node& node, Gate& gate, Design design) : Peripheral(name, node, gate) {
  reg("IDR", 0x4).writable(0xff);
  control_.after_write([this] {
    if ((control_.written() & 1) != 0) initial_ != nullptr ? data_.store(initial_->value()) : data_.reset();
  });
  if (design == Design::kFixed) return;
  control_.writable(kPolynomialSize | kReversesInput | kReversesOutput);
  initial_ =
      &reg("INIT", 0x10).resets_to(~uint32_t{0}).writable().after_write([this] { data_.store(initial_->value()); });
  polynomial_ = &reg("POL", 0x14).resets_to(kCrcPolynomial).writable();
  data_.reads_as([this] {
    const uint32_t crc = data_.get(bits(width() - 1, 0));
    return control_.any(kReversesOutput) ? mirrored(crc, width()) : crc;
  });
}

void Crc::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (polynomial_ != nullptr) access_bits_ = payload.get_data_length() < 4 ? 8 * payload.get_data_length() : 32;
  serve(payload, delay);
}

unsigned Crc::width() const { return std::array{32U, 16U, 8U, 7U}[control_.get(kPolynomialSize)]; }

void Crc::feed() {
  const uint32_t polynomial = polynomial_ != nullptr ? polynomial_->value() : kCrcPolynomial;
  uint32_t input = data_.written(), crc = data_.value();
  if (control_.any(kReversesInput)) input = mirrored(input, std::min(4U << control_.get(kReversesInput), access_bits_));
  for (unsigned position = access_bits_; position-- != 0;) {
    crc = crc << 1 ^ (((crc >> (width() - 1) ^ input >> position) & 1) != 0 ? polynomial : 0);
  }
  data_.store(crc);
}

Rng::Rng(const sc_core::sc_module_name& name, Node& node, Gate& gate, Clock& pll48)
    : Peripheral(name, node, gate), pll48_(pll48), random_(node.random("rng")), next_(cycle_timer(pll48, [this] {
        data_.store(static_cast<uint32_t>(random_.next()));
        status_.set(kNumberReady);
      })) {
  data_.after_read([this] { status_.clear(kNumberReady); });
  status_.after_read([this] {
    if (!status_.any(kClockMissing) || warned("clock-off")) return;
    warn("clock-off",
         fmt::format("was read at {}, but makes no numbers until its 48 MHz clock runs", this->node().where()));
  });
  pll48.retuned.connect([this] {
    if (clock().running()) refresh();
  });
}

bool Rng::irq_level() const { return control_.any(kRngInterrupt) && status_.any(kNumberReady | kClockWasMissing); }

void Rng::update_outputs() {
  const bool missing = control_.any(kRngOn) && !pll48_.running();
  if (missing && !status_.any(kClockMissing)) status_.set(kClockWasMissing);
  status_.set(kClockMissing, missing);
  if (!control_.any(kRngOn)) {
    next_.cancel();
  } else if (!status_.any(kNumberReady) && !next_.armed()) {
    next_.after_cycles(kCyclesPerNumber);
  }
  update_irq();
}

}  // namespace motevp::stm32
