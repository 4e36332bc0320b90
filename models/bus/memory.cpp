#include "models/bus/memory.h"

#include <algorithm>
#include <utility>

namespace motevp {

Memory::Memory(const sc_core::sc_module_name& name, size_t size, Access access, uint8_t blank)
    : BusTarget(name), bytes_(size, blank), access_(access) {}

void Memory::share_within(sc_core::sc_object& module) {
  auto* const memory = dynamic_cast<Memory*>(&module);
  if (memory != nullptr && memory->access_ == Access::kReadOnly) memory->bytes_.share();
  for (sc_core::sc_object* child : module.get_child_objects()) share_within(*child);
}

void Memory::contents_changed() {
  if (std::exchange(pointer_given_, false)) socket->invalidate_direct_mem_ptr(0, size() - 1);
}

void Memory::copy(tlm::tlm_generic_payload& payload, size_t length) {
  if (length == 0) return;
  uint8_t* stored = data() + payload.get_address();
  if (payload.is_read()) std::copy_n(stored, length, payload.get_data_ptr());
  if (payload.is_write()) std::copy_n(payload.get_data_ptr(), length, stored);
}

void Memory::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  if (payload.get_data_length() > room_at(payload.get_address())) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  } else if (payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  } else if (payload.is_write() && access_ == Access::kReadOnly) {
    payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
  } else {
    copy(payload, payload.get_data_length());
    payload.set_dmi_allowed(true);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
}

unsigned Memory::debug_transport(tlm::tlm_generic_payload& payload) {
  const size_t length = std::min<size_t>(payload.get_data_length(), room_at(payload.get_address()));
  copy(payload, length);
  if (payload.is_write()) contents_changed();
  return static_cast<unsigned>(length);
}

bool Memory::direct_memory(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
  dmi.set_dmi_ptr(data());
  dmi.set_start_address(0);
  dmi.set_end_address(size() - 1);
  dmi.set_granted_access(access_ == Access::kReadWrite ? tlm::tlm_dmi::DMI_ACCESS_READ_WRITE
                                                       : tlm::tlm_dmi::DMI_ACCESS_READ);
  pointer_given_ = true;
  return true;
}

}  // namespace motevp
