#include "models/cpu/x86/code_arena.h"

#include <sys/mman.h>

#include <cstring>
#include <new>

namespace motevp::cpu {
namespace {

constexpr size_t kHostPage = 4096;
constexpr size_t kCodeBytes = size_t{24} << 20;
constexpr size_t kLeftForOthers = size_t{48} << 20;
constexpr size_t kLeftForEachCpu = size_t{256} << 10;
constexpr size_t kMostArenas = 1024;  // each takes a few of the 65,530 mappings that Linux allows a process
constexpr size_t kLargestBlock = size_t{128} << 10;
constexpr size_t kMostLinksOfBlock = 256;

size_t arenas = 0;

}  // namespace

// One mapping, so that the code reaches the tables relative to itself. The run can do without it, so under a limit on
// the address space it never takes the last of that.
CodeArena::CodeArena(size_t cpus) {
  static_assert(sizeof(Tables) % kHostPage == 0);
  if (arenas == kMostArenas) return;
  const size_t left = kLeftForOthers + cpus * kLeftForEachCpu;
  void* memory = mmap(nullptr, sizeof(Tables) + kCodeBytes + left, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return;
  munmap(static_cast<char*>(memory) + sizeof(Tables) + kCodeBytes, left);
  ++arenas;
#ifdef MADV_NOHUGEPAGE
  madvise(memory, sizeof(Tables) + kCodeBytes, MADV_NOHUGEPAGE);
#endif
  tables_ = static_cast<Tables*>(memory);
  code_ = reinterpret_cast<uintptr_t>(tables_ + 1);
}

CodeArena::~CodeArena() {
  if (!usable()) return;
  munmap(tables_, sizeof(Tables) + kCodeBytes);
  --arenas;
}

bool CodeArena::nearly_full() const {
  return used_ + kLargestBlock > kCodeBytes || links_.size() + kMostLinksOfBlock > tables_->links.size();
}

bool CodeArena::add(const uint8_t* bytes, size_t size) {
  void* const page = reinterpret_cast<void*>(next() - used_ % kHostPage);
  const size_t span = used_ % kHostPage + size;
  if (used_ + size > kCodeBytes || mprotect(page, span, PROT_READ | PROT_WRITE) != 0) return false;
  std::memcpy(reinterpret_cast<void*>(next()), bytes, size);
  if (mprotect(page, span, PROT_READ | PROT_EXEC) != 0) {
    if (used_ != 0) throw std::bad_alloc();  // it has run out of mappings, and the page has code that is in use
    return false;
  }
  used_ += (size + 15) & ~size_t{15};
  return true;
}

uintptr_t& CodeArena::link(uint64_t key) { return *links_.emplace(key, &tables_->links[links_.size()]).first->second; }

}  // namespace motevp::cpu
