// The chip's RAMs, and the window at address 0.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "models/bus/memory.h"
#include "models/ip/stm32/backup_lock.h"
#include "models/kernel/clock.h"
#include "models/kernel/node.h"

namespace motevp::stm32 {

// It holds seeded junk at power-on, as silicon does, and again after it loses power.
class Ram : public Memory {
 public:
  Ram(const sc_core::sc_module_name& name, Node& node, size_t size);
  void lose_contents() { fill_when_used(); }

 private:
  void fill(uint8_t* bytes) override;

  const Random random_;
  bool was_filled_ = false;
  std::vector<uint8_t> junk_;  // kept once it has lost power, as it may do so at every wake-up
};

class BackupRam final : public Ram {
 public:
  static constexpr uint32_t kSize = 4 << 10;
  BackupRam(const sc_core::sc_module_name& name, Node& node, const Clock& clock, const BackupLock& lock)
      : Ram(name, node, kSize), node_(node), clock_(clock), lock_(lock) {}

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  bool direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;

  Node& node_;
  const Clock& clock_;
  const BackupLock& lock_;
};

// Shows another part of the address space at address 0.
class BootWindow final : public BusTarget {
 public:
  static constexpr uint32_t kSize = 1 << 20;
  BootWindow(const sc_core::sc_module_name& name, uint32_t base);

  void show(uint32_t base);

  tlm_utils::simple_initiator_socket<BootWindow> onward{"onward"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  unsigned debug_transport(tlm::tlm_generic_payload& payload) override;
  bool direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
  void invalidate(sc_dt::uint64 first, sc_dt::uint64 last);

  uint32_t base_;
  bool pointer_given_ = false;
};

}  // namespace motevp::stm32
