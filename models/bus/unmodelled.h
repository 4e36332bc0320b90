#pragma once

#include "models/bus/bus_target.h"

namespace motevp {

class Node;
class Router;

// Stands wherever a chip has a peripheral that is not modelled. Each reads as zero, ignores writes, and warns once.
class Unmodelled : public BusTarget {
 public:
  // `effect` ends the warning.
  Unmodelled(const sc_core::sc_module_name& name, Node& node, Router& bus,
             const char* effect = "it reads as zero and ignores writes")
      : BusTarget(name), node_(node), bus_(bus), effect_(effect) {}

  void add(const char* peripheral, uint64_t base, uint64_t size);

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  unsigned debug_transport(tlm::tlm_generic_payload& payload) override;

  Node& node_;
  Router& bus_;
  const char* effect_;
};

// Completes an access that reaches nothing: each byte read is `fill`.
void answer_blank(tlm::tlm_generic_payload& payload, uint8_t fill = 0);

}  // namespace motevp
