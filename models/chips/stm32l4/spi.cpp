#include "models/chips/stm32l4/spi.h"

#include <algorithm>

namespace motevp::stm32::l4 {
namespace {

constexpr uint32_t kPulsesSelect = bit(3), kTiFrames = bit(4), kDataSize = bits(11, 8), kByteIsEnough = bit(12);
constexpr uint32_t kOddRxDma = bit(13), kOddTxDma = bit(14);
constexpr uint32_t kRxLevel = bits(10, 9), kTxLevel = bits(12, 11);

}  // namespace

void FifoSpi::Fifo::push(uint32_t value, unsigned count) {
  if (level + count > kSize) return;
  bytes |= (value & bits(8 * count - 1, 0)) << 8 * level;
  level += count;
}

void FifoSpi::Fifo::drop(unsigned count) {
  bytes >>= 8 * count;
  level -= std::min(count, level);
}

// With frames of a byte, a wider access to DR moves two of them.
FifoSpi::FifoSpi(const sc_core::sc_module_name& name, Node& node, Gate& gate, Pins pins)
    : SpiMaster(name, node, gate, pins, false) {
  control2_.resets_to(0x700).writable(0x7fff).after_write([this] {
    if (control2_.get(kDataSize) < 3) control2_.put(kDataSize, 7);
    if (control2_.any(kTiFrames)) unmodelled("TI's frame format");
    follow_levels();
  });
  data_.reads_as([this] { return receiving_.peek(access_bytes_); }).after_read([this] {
    receiving_.drop(access_bytes_);
    data_was_read_ = true;
    follow_levels();
  });
  data_.after_write([this] {
    const bool last_odd_byte = control2_.any(kOddTxDma) && control2_.any(kTxDma) && tx_request.remaining == 1;
    sending_.push(data_.written(), last_odd_byte ? 1 : access_bytes_);
    follow_levels();
    start_frame();
  });
}

void FifoSpi::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  access_bytes_ = payload.get_data_length() == 1 ? 1 : 2;
  serve(payload, delay);
}

void FifoSpi::update_outputs() {
  SpiMaster::update_outputs();
  if (control2_.any(kOddRxDma) && control2_.any(kRxDma) && rx_request.remaining == 1)
    rx_request.set(receiving_.level != 0);
}

void FifoSpi::on_reset() {
  sending_ = receiving_ = {};
  SpiMaster::on_reset();
}

void FifoSpi::follow_levels() {
  status_.set(kEmpty, sending_.level <= Fifo::kSize / 2);
  status_.set(kReceived, receiving_.level >= (control2_.any(kByteIsEnough) ? 1U : 2U));
  status_.put(kRxLevel, std::min(receiving_.level, 3U));
  status_.put(kTxLevel, std::min(sending_.level, 3U));
}

unsigned FifoSpi::frame_bits() const { return control2_.get(kDataSize) + 1; }

std::optional<uint16_t> FifoSpi::take_frame() {
  if (sending_.level < frame_bytes()) return std::nullopt;
  if (frame_bits() % 8 != 0) unmodelled("frames that are not whole bytes, which parts here are given padded");
  const uint32_t frame = sending_.peek(frame_bytes()) & bits(frame_bits() - 1, 0);
  sending_.drop(frame_bytes());
  follow_levels();
  return static_cast<uint16_t>(frame);
}

bool FifoSpi::store_frame(uint16_t frame) {
  if (receiving_.level + frame_bytes() > Fifo::kSize) return false;
  receiving_.push(frame & bits(frame_bits() - 1, 0), frame_bytes());
  follow_levels();
  return true;
}

bool FifoSpi::select_rests() const { return control2_.any(kPulsesSelect) ? !shifting() : SpiMaster::select_rests(); }

}  // namespace motevp::stm32::l4
