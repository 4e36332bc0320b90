#include "models/bus/unmodelled.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/bus/router.h"
#include "models/kernel/node.h"

namespace motevp {

void Unmodelled::add(const char* peripheral, uint64_t base, uint64_t size) {
  bus_.map_block(peripheral, base, size, socket);
}

void Unmodelled::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  const std::optional<Router::Occupant> block = bus_.occupant(payload.get_address(), 1);
  if (block && !node_.warned("unmodelled-peripheral", block->name)) {
    node_.warn("unmodelled-peripheral", block->name,
               fmt::format("{} is not modelled, and was accessed at {}; {}", block->name, node_.where(), effect_));
  }
  answer_blank(payload);
}

unsigned Unmodelled::debug_transport(tlm::tlm_generic_payload& payload) {
  answer_blank(payload);
  return payload.is_read() ? payload.get_data_length() : 0;
}

void answer_blank(tlm::tlm_generic_payload& payload, uint8_t fill) {
  if (payload.is_read()) std::fill_n(payload.get_data_ptr(), payload.get_data_length(), fill);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace motevp
