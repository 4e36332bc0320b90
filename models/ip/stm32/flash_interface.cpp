#include "models/ip/stm32/flash_interface.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "models/kernel/kernel.h"

namespace motevp::stm32 {
namespace {

constexpr unsigned kWrongKey = 2;  // locks the register until the next reset

}  // namespace

void FlashArray::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!payload.is_write() || payload.get_address() + payload.get_data_length() > size()) {
    Memory::transport(payload, delay);
    return;
  }
  flash_.program(*this, payload);
  flash_.stall(delay);
  flash_.update_irq();
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

FlashInterface::FlashInterface(const sc_core::sc_module_name& name, Node& node, Gate& gate, Meter& meter, Rail& rail,
                               const Geometry& geometry)
    : Peripheral(name, node, gate),
      array("array", *this, geometry.size),
      factory("factory", *this, geometry.factory_size),
      rail_(rail),
      load_(meter, rail, "flash_writes"),
      torn_(node.random("torn flash")),
      factory_base_(geometry.factory_base) {
  Random random = node.random("unique id");
  for (uint32_t half = 0; half < 6; ++half)
    set_factory_value(geometry.unique_id + 2 * half, static_cast<uint16_t>(random.next()));
  set_factory_value(geometry.kilobytes, static_cast<uint16_t>(geometry.size >> 10));
}

void FlashInterface::set_factory_value(uint32_t address, uint16_t value) {
  std::memcpy(factory.data() + (address - factory_base_), &value, sizeof value);
}

void FlashInterface::on_reset() {
  load_.draw({});
  torn_.finish();
  timing_changed.emit();
}

void FlashInterface::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  serve(payload, delay);
  stall(delay);
}

// Code in flash cannot be fetched until the operation that it started has ended.
void FlashInterface::stall(sc_core::sc_time& delay) {
  if (!std::exchange(just_started_, false) || !node().program_counter) return;
  if (stalls(node().program_counter())) delay += to_sc_time(busy_.due() - node().now());
}

void FlashInterface::write_key(const Reg& key, unsigned& step, const Keys& keys, Reg& guarded, uint32_t lock) {
  if (step == kWrongKey || key.written() != keys[step]) {
    step = kWrongKey;
    warn("flash-error", fmt::format("was given a wrong key at {}, and stays locked until a reset", node().where()));
  } else if (++step == keys.size()) {
    step = 0;
    guarded.clear(lock);
  }
}

void FlashInterface::clear_bits(FlashArray& cells, uint32_t offset, const uint8_t* bytes, unsigned length) {
  if (rail_.restarts()) torn_.begin(cells, offset, length);
  for (unsigned index = 0; index < length; ++index) cells.data()[offset + index] &= bytes[index];
  cells.contents_changed();
}

void FlashInterface::erase_cells(uint32_t offset, uint32_t length) {
  if (rail_.restarts()) torn_.begin(array, offset, length);
  std::fill_n(array.data() + offset, length, 0xff);
  array.contents_changed();
}

void FlashInterface::occupy(Nanos duration, const Current& current) {
  busy_.at(saturating_add(busy() ? busy_.due() : node().now(), duration));
  just_started_ = true;
  load_.draw(current);
}

// Not modelled: a level that is lowered again.
void FlashInterface::require_supply(Microvolts brown_out_level) {
  rail_.require("the MCU's brown-out reset", brown_out_level, rail_.maximum().voltage);
}

void FlashInterface::warn_unchanged(std::string_view why) {
  if (!warn_again("flash-error")) warn("flash-error", fmt::format("was left unchanged at {}: {}", node().where(), why));
}

void FlashInterface::warn_of_wait_states(unsigned wait_states, Hertz hclk, std::string_view condition) {
  if (warned("flash-wait-states")) return;
  warn("flash-wait-states", fmt::format("has {} wait states, too few for {:g} MHz {}, at {}; silicon would read wrong "
                                        "instructions. Raise LATENCY in FLASH_ACR before the clock",
                                        wait_states, hclk.value() / 1e6, condition, node().where()));
}

}  // namespace motevp::stm32
