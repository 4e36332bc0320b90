#include "models/ip/stm32/usart.h"

#include <fmt/core.h>

namespace motevp::stm32 {
namespace {

constexpr uint32_t kParityInterrupt = bit(8), kOddParity = bit(9), kNineBits = bit(12), kOversampleBy8 = bit(15);
constexpr uint32_t kStopBits = bits(13, 12);
constexpr uint32_t kDmaReceives = bit(6), kDmaTransmits = bit(7), kRtsOn = bit(8), kCtsOn = bit(9),
                   kCtsInterrupt = bit(10);

constexpr std::array<unsigned, 4> kStopHalfBits{2, 1, 4, 3};

constexpr double kBaudTolerance = 0.0375;  // RM0090 §30.3.5, for eight bits oversampled by 16

}  // namespace

Usart::Usart(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pins pins, Clock& kernel,
             const Registers& registers)
    : Peripheral(name, node, gate),
      pins_(pins),
      status_(reg(registers.status_name, registers.status).steady().resets_to(kEmpty | kComplete)),
      data_(reg(registers.data_name, registers.data).writable(0x1ff)),
      baud_(reg("BRR", registers.baud).writable(0xffff)),
      control_(reg("CR1", registers.control)),
      control2_(reg("CR2", registers.control + 4)),
      control3_(reg("CR3", registers.control + 8)),
      kernel_(kernel),
      enable_(registers.enable) {
  data_.after_write([this] {
    status_.clear(kEmpty | kComplete);
    send_next();
  });
  control3_.after_write([this] {
    if (control3_.any(bit(1) | bit(3) | bit(5))) unmodelled("IrDA, half-duplex or smartcard mode");
    send_next();
  });
  kernel.retuned.connect([this] { follow_clock(); });
  listen_to(pins.rx);
  listen_to(pins.tx);
  pins_.cts.changed.connect([this](bool /*level*/) {
    if (!control3_.any(kCtsOn) || !kernel_.running()) return;
    status_.set(kCtsChanged);
    send_next();
    refresh();
  });
}

void Usart::listen_to(Function& pin) {
  pin.rerouted.connect([this, &pin] {
    if (&pin == &rx()) sampler_.abandon(pin.level());
  });
  pin.offered.connect([this, &pin](SerialOffer& offer) {
    if (&pin == &rx()) consider(offer);
  });
  pin.changed.connect([this, &pin](bool level) {
    if (&pin == &rx() && kernel_.running()) sense(level);
  });
}

bool Usart::irq_level() const {
  // Each of these four flags has its enable at the same place in CR1.
  if (status_.any(control_.value() & (kIdle | kReceived | kComplete | kEmpty))) return true;
  if (!status_.any(kOverrun | kParityError | kCtsChanged | kFramingError)) return false;
  return (status_.any(kOverrun) && control_.any(kReceived)) ||
         (status_.any(kParityError) && control_.any(kParityInterrupt)) ||
         (status_.any(kCtsChanged) && control3_.any(kCtsInterrupt)) ||
         (status_.any(kOverrun | kFramingError) && control3_.any(kErrorInterrupt) && control3_.any(kDmaReceives));
}

void Usart::update_outputs() {
  tx_request.set(control3_.any(kDmaTransmits) && status_.any(kEmpty) && enabled(kTransmitterOn));
  rx_request.set(control3_.any(kDmaReceives) && status_.any(kReceived));
  if (control3_.any(kRtsOn)) {
    pins_.rts.drive(status_.any(kReceived));
  } else {
    pins_.rts.release();
  }
}

void Usart::on_reset() {
  received_ = 0;
  edges_.stop();
  tx().release();
  swapped_ = false;
  sampler_.abandon(rx().level());
}

unsigned Usart::word_bits() const { return control_.any(kNineBits) ? 9 : 8; }

uint64_t Usart::bit_period() const {
  return kPeriodUnit *
         (control_.any(kOversampleBy8) ? 8 * baud_.get(bits(15, 4)) + baud_.get(bits(2, 0)) : baud_.value());
}

unsigned Usart::stop_half_bits() const { return kStopHalfBits[control2_.get(kStopBits)]; }

// The parity bit that belongs at the top of `word`.
bool Usart::parity_of(uint32_t word) const {
  return (__builtin_parity(word & bits(word_bits() - 2, 0)) != 0) != control_.any(kOddParity);
}

void Usart::follow_control() {
  if (!frame_.armed()) enabled(kTransmitterOn) ? tx().drive(true) : tx().release();
  send_next();
  if (!enabled(kReceiverOn)) sampler_.abandon();
}

void Usart::swap_pins(bool swapped) {
  if (swapped == swapped_) return;
  tx().release();
  swapped_ = swapped;
  sampler_.abandon(rx().level());
}

// Half a stop bit counts as a whole one, in the bits and in the duration, so that they still give the baud rate.
inline SerialFrame Usart::Shifting::lasting(Nanos duration) const {
  const unsigned whole_bits = (half_bits + 1) / 2;
  return {word, static_cast<uint8_t>(whole_bits), half_bits % 2 == 0 ? duration : duration * 2 * whole_bits / half_bits,
          static_cast<uint8_t>(whole_bits - 1 - word_bits)};
}

void Usart::start_frame() {
  if (!kernel_.running()) {
    if (!clock().running() || warn_again("clock-off")) return;
    return warn("clock-off",
                fmt::format("was given a byte at {}, but the clock that RCC gives it is off", node().where()));
  }
  if (control3_.any(kCtsOn) && pins_.cts.level()) return;
  const uint64_t period = bit_period();
  if (period < kPeriodUnit) {
    warn("baud-mismatch", fmt::format("was given a byte at {} with no baud rate in BRR", node().where()));
    return;
  }
  const unsigned word_length = word_bits();
  uint32_t word = data_.value() & bits(word_length - 1, 0);
  if (control_.any(kParityOn)) word = (word & ~bit(word_length - 1)) | (parity_of(word) ? bit(word_length - 1) : 0);
  shifting_ = {static_cast<uint16_t>(word), word_length, 2 * (1 + word_length) + stop_half_bits(), node().now()};
  cut_off_ = false;
  status_.set(kEmpty);
  const uint64_t cycles = cycles_of(period, shifting_.half_bits);
  frame_.after_cycles(cycles);
  SerialOffer offer{shifting_.lasting(kernel_.duration_of(cycles))};
  tx().for_each_pin([&offer](Pin& pin) { pin.serial_offered.emit(offer); });
  if (offer.by_edges() && tx().connected()) edges_.play(offer.frame);
}

void Usart::finish_sending() {
  const Nanos start = shifting_.since;
  const SerialFrame frame = shifting_.lasting(node().now() - start);
  edges_.stop();
  tx().drive(true);
  const bool whole = !cut_off_;
  send_next();
  if (!frame_.armed() && status_.any(kEmpty)) status_.set(kComplete);
  update_outputs();
  if (whole) tx().for_each_pin([&](Pin& pin) { deliver(pin, frame, start); });
  if (!tx().connected() && !warn_again("pin-not-muxed")) {
    warn("pin-not-muxed", fmt::format("sent a byte that reached no pin; select {}", tx().choices()));
  }
  if (!enabled(kTransmitterOn)) tx().release();
}

// A start bit that woke the chip is still seen if it lasts until the clock is back.
void Usart::follow_clock() {
  if (!control_.any(enable_) && !frame_.armed()) return sampler_.abandon(rx().level());
  if (kernel_.running()) {
    send_next();
    sense(rx().level());
    return refresh();
  }
  sampler_.abandon();
  cut_off("lost its clock");
}

void Usart::cut_off(std::string_view cause) {
  if (!frame_.armed()) return;
  cut_off_ = true;
  edges_.stop();
  if (warn_again("serial-cut-off")) return;
  warn("serial-cut-off", fmt::format("{} in the middle of a byte, at {}; wait for TC in {} first", cause,
                                     node().where(), status_.name()));
}

void Usart::abort_sending(std::string_view cause) {
  cut_off(cause);
  frame_.cancel();
  idle_.cancel();
}

SerialSampler::Format Usart::listening_format() const {
  if (!enabled(kReceiverOn) || !kernel_.running()) return {};
  return {static_cast<double>(bit_period()) / kPeriodUnit * 1e9 / kernel_.rate().value(), word_bits()};
}

void Usart::consider(SerialOffer& offer) {
  const bool was_busy = sampler_.busy(), fits = sampler_.consider(offer, kBaudTolerance);
  if (!was_busy && sampler_.busy()) begin_receiving();
  if (fits || warn_again("baud-mismatch")) return;
  warn("baud-mismatch",
       fmt::format("listens at {:.0f} baud but was sent a byte at {:.0f} baud, so it reads junk",
                   1e9 / listening_format().bit_time, offer.frame.bits / to_seconds(offer.frame.duration)));
}

void Usart::sense(bool level) {
  const bool was_busy = sampler_.busy();
  sampler_.sense(level);
  if (!was_busy && sampler_.busy()) begin_receiving();
}

// It is the middle of the stop bit.
void Usart::receive(uint32_t line) {
  const uint32_t stop_bit = bit(word_bits());
  idle_.after_cycles(cycles_of(bit_period(), 2 * (1 + word_bits()) + 2 * stop_half_bits() - 1));
  accept(static_cast<uint16_t>(line & (stop_bit - 1)));
  if (status_.any(kReceived)) {
    status_.set(kOverrun);
  } else {
    received_ = static_cast<uint16_t>(line & (stop_bit - 1));
    status_.set(kReceived);
    if ((line & stop_bit) == 0) status_.set(kFramingError);
    if (control_.any(kParityOn) && parity_of(line) != ((line & (stop_bit >> 1)) != 0)) status_.set(kParityError);
  }
  refresh();
}

}  // namespace motevp::stm32
