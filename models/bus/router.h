#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/bus/bus_target.h"

namespace motevp {

class ForeignTarget;

// Decodes addresses for any number of initiators. A target sees addresses from the start of its window.
class Router : public sc_core::sc_module, public BlockingTarget {
 public:
  explicit Router(const sc_core::sc_module_name& name);
  ~Router() override;

  // Mapping one target again makes an alias. Windows must not overlap. Any standard target fits.
  void map(uint64_t base, uint64_t size, TargetSocket& target);
  // One of many blocks that a single target serves. It sees whole addresses. `name` must outlive the router.
  void map_block(const char* name, uint64_t base, uint64_t size, TargetSocket& target);

  struct Occupant {
    std::string name;
    uint64_t base;
    uint64_t size;
  };
  std::optional<Occupant> occupant(uint64_t base, uint64_t size) const;  // the first window that overlaps these

  tlm::tlm_target_socket<32, tlm::tlm_base_protocol_types, 0> initiators{"initiators"};

 private:
  struct Window {
    uint64_t base;
    uint64_t size;
    uint64_t origin;   // of the addresses that its target sees
    const char* name;  // null if it goes by its target's
    int port;
    const TargetSocket* target;
    tlm::tlm_blocking_transport_if<>* blocking;

    bool holds(uint64_t address) const { return address - base < size; }
  };

  void add(Window window, TargetSocket& target);
  const Window* find(uint64_t address);
  const Window* search(uint64_t address);
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) final;
  unsigned transport_dbg(tlm::tlm_generic_payload& payload) final;
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) final;
  void invalidate(int port, sc_dt::uint64 first, sc_dt::uint64 last);

  tlm_utils::multi_passthrough_initiator_socket<Router> targets_{"targets"};
  std::vector<Window> windows_;             // by address
  std::array<const Window*, 64> recent_{};  // by kilobyte
  std::vector<std::unique_ptr<ForeignTarget>> foreign_;
  int ports_ = 0;
};

}  // namespace motevp
