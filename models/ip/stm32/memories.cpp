#include "models/ip/stm32/memories.h"

#include <algorithm>
#include <cstring>

#include "models/bus/peripheral.h"
#include "models/bus/unmodelled.h"

namespace motevp::stm32 {
namespace {

// Moves an access by `offset` for as long as it lives.
class Moved : Pinned {
 public:
  Moved(tlm::tlm_generic_payload& payload, uint64_t offset) : payload_(payload), address_(payload.get_address()) {
    payload.set_address(address_ + offset);
  }
  ~Moved() { payload_.set_address(address_); }

 private:
  tlm::tlm_generic_payload& payload_;
  uint64_t address_;
};

}  // namespace

Ram::Ram(const sc_core::sc_module_name& name, Node& node, size_t size)
    : Memory(name, size), random_(node.random(basename())) {
  fill_when_used();
}

void Ram::fill(uint8_t* bytes) {
  if (!junk_.empty()) {
    std::copy(junk_.begin(), junk_.end(), bytes);
    return;
  }
  Random random = random_;
  for (size_t offset = 0; offset < size(); offset += sizeof(uint64_t)) {
    const uint64_t word = random.next();
    std::memcpy(bytes + offset, &word, sizeof word);
  }
  if (std::exchange(was_filled_, true)) junk_.assign(bytes, bytes + size());
}

void BackupRam::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (!clock_.running()) {
    warn_clock_off(node_, basename());
    answer_blank(payload);
  } else if (payload.is_write() && !lock_.allows_backup_write("the backup SRAM")) {
    answer_blank(payload);
  } else {
    Ram::transport(payload, delay);
    payload.set_dmi_allowed(false);
  }
}

bool BackupRam::direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  return BusTarget::direct_memory(payload, dmi);  // NOLINT(bugprone-parent-virtual-call): each access is checked
}

BootWindow::BootWindow(const sc_core::sc_module_name& name, uint32_t base) : BusTarget(name), base_(base) {
  onward.register_invalidate_direct_mem_ptr(this, &BootWindow::invalidate);
}

void BootWindow::show(uint32_t base) {
  invalidate(base_, base_);
  base_ = base;
}

void BootWindow::invalidate(sc_dt::uint64 first, sc_dt::uint64 last) {
  if (last < base_ || first >= base_ + kSize || !std::exchange(pointer_given_, false)) return;
  socket->invalidate_direct_mem_ptr(0, kSize - 1);
}

void BootWindow::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const Moved moved(payload, base_);
  onward->b_transport(payload, delay);
}

unsigned BootWindow::debug_transport(tlm::tlm_generic_payload& payload) {
  const Moved moved(payload, base_);
  return onward->transport_dbg(payload);
}

bool BootWindow::direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  const Moved moved(payload, base_);
  const bool granted = onward->get_direct_mem_ptr(payload, dmi);
  dmi.set_start_address(dmi.get_start_address() - base_);
  dmi.set_end_address(dmi.get_end_address() - base_);
  pointer_given_ |= granted;
  return granted;
}

}  // namespace motevp::stm32
