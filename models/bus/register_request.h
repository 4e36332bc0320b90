#pragma once

#include <tlm>

#include "models/bus/register_bank.h"

namespace motevp {

// An initiator that can use a DirectRegister attaches this to its transactions. If one comes back with `offered` set,
// it sends the same in a DMI request, which passes only the interconnects that may be bypassed. A Peripheral grants no
// pointer, but names its register here.
struct RegisterRequest : tlm::tlm_extension<RegisterRequest> {
  tlm::tlm_extension_base* clone() const override { return new RegisterRequest(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override { *this = static_cast<const RegisterRequest&>(other); }

  bool offered = false;
  DirectRegister granted;
};

}  // namespace motevp
