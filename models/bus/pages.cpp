#include "models/bus/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

namespace motevp {
namespace {

constexpr size_t kPage = 4096;
constexpr size_t kLeastShared = 16 * kPage;  // a process may have only so many mappings
constexpr size_t kPagesPatched = 4;          // by the parameters of one node
constexpr size_t kMostOriginals = 32;

uint8_t* mapped(void* result) {
  if (result == MAP_FAILED) throw std::bad_alloc();
  return static_cast<uint8_t*>(result);
}

// Contents that others map, kept for as long as the process.
struct Original {
  int file;
  const uint8_t* bytes;
  size_t size;

  // Maps it over `other`, but for the pages that differ. False if too many do.
  bool stand_in_for(uint8_t* other) const {
    std::vector<size_t> own;
    std::vector<uint8_t> kept;
    for (size_t offset = 0; offset < size; offset += kPage) {
      if (std::memcmp(bytes + offset, other + offset, kPage) == 0) continue;
      if (own.size() == kPagesPatched) return false;
      own.push_back(offset);
      kept.insert(kept.end(), other + offset, other + offset + kPage);
    }
    mapped(mmap(other, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, file, 0));
    for (size_t index = 0; index < own.size(); ++index) std::memcpy(other + own[index], &kept[index * kPage], kPage);
    return true;
  }
};

std::vector<Original> originals;

// Sharing only saves memory, so the run goes on without it where the host refuses.
bool add_original(const uint8_t* bytes, size_t size) {
  const int file = memfd_create("motevp", MFD_CLOEXEC);
  const bool filled = file >= 0 && write(file, bytes, size) == static_cast<ssize_t>(size);
  void* const view = filled ? mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
  if (view != MAP_FAILED) originals.push_back({file, static_cast<const uint8_t*>(view), size});
  if (view == MAP_FAILED && file >= 0) close(file);
  return view != MAP_FAILED;
}

bool is_shareable(size_t size) { return size >= kLeastShared && size % kPage == 0; }

// A CPU tells memories apart by the distance from its own addresses to the host's. Two that both began a page could
// by chance have the same, so each of a node's begins at another place in its page.
size_t next_skew() {
  constexpr size_t kCacheLine = 64;
  static size_t count = 0;
  return kCacheLine * (1 + count++ % (kPage / kCacheLine - 1));
}

}  // namespace

Pages::Pages(size_t size, uint8_t fill) : size_(size), is_mapped_(fill == 0 || is_shareable(size)) {
  if (fill == 0) skew_ = next_skew();
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (fill == 0 ? 0 : MAP_POPULATE);
  bytes_ = is_mapped_ ? mapped(mmap(nullptr, skew_ + size, PROT_READ | PROT_WRITE, flags, -1, 0)) + skew_
                      : new uint8_t[size];
  if (fill != 0) std::fill_n(bytes_, size, fill);
}

Pages::~Pages() {
  if (is_mapped_) {
    munmap(bytes_ - skew_, skew_ + size_);
  } else {
    delete[] bytes_;
  }
}

void Pages::share() {
  if (skew_ != 0 || !is_shareable(size_)) return;
  for (const Original& original : originals) {
    if (original.size == size_ && original.stand_in_for(bytes_)) return;
  }
  if (originals.size() < kMostOriginals && add_original(bytes_, size_)) originals.back().stand_in_for(bytes_);
}

}  // namespace motevp
