// The host's memory behind a simulated one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "models/kernel/pinned.h"

namespace motevp {

class Pages : Pinned {
 public:
  Pages(size_t size, uint8_t fill);  // with a `fill` of zero, the host backs only the pages that are written
  ~Pages();

  uint8_t* data() const { return bytes_; }
  size_t size() const { return size_; }

  // Gives up each page that an earlier one has too, until it is written. Neither the address nor the contents change.
  void share();

 private:
  uint8_t* bytes_;
  size_t size_;
  size_t skew_ = 0;  // from the start of its mapping
  bool is_mapped_;
};

}  // namespace motevp
