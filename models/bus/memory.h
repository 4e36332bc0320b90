#pragma once

#include <cstdint>
#include <utility>

#include "models/bus/bus_target.h"
#include "models/bus/pages.h"

namespace motevp {

// RAM, or memory that only the debug transport can write. Both offer DMI.
class Memory : public BusTarget {
 public:
  enum class Access { kReadWrite, kReadOnly };

  Memory(const sc_core::sc_module_name& name, size_t size, Access access = Access::kReadWrite, uint8_t blank = 0);

  uint8_t* data() {
    if (std::exchange(awaits_filling_, false)) fill(bytes_.data());
    return bytes_.data();
  }
  size_t size() const { return bytes_.size(); }
  // Call after changing data(): initiators drop their pointers, and the code that they decoded from here.
  void contents_changed();
  // Call once the firmware is loaded: the read-only memories in `module` then share their pages with other nodes'.
  static void share_within(sc_core::sc_object& module);

 protected:
  // fill() is to give it new contents, but only if it is used again.
  void fill_when_used() {
    awaits_filling_ = true;
    contents_changed();
  }
  virtual void fill(uint8_t* /*bytes*/) {}

  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
  unsigned debug_transport(tlm::tlm_generic_payload& payload) override;
  bool direct_memory(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;

 private:
  size_t room_at(uint64_t address) const { return address < size() ? size() - address : 0; }
  void copy(tlm::tlm_generic_payload& payload, size_t length);

  Pages bytes_;
  Access access_;
  bool pointer_given_ = false;
  bool awaits_filling_ = false;
};

}  // namespace motevp
