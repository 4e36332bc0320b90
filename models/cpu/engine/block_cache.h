// One CPU's way to its blocks. Each stretch of code is decoded and priced once, for all CPUs that share it.
#pragma once

#include <array>
#include <forward_list>
#include <memory>

#include "models/cpu/engine/address_space.h"
#include "models/cpu/engine/block.h"
#include "models/cpu/engine/effort.h"
#include "models/cpu/engine/flash.h"
#include "models/cpu/engine/shared_code.h"

namespace motevp::cpu {

class Debug;

class BlockCache final : SharedCode::User, Pinned {
 public:
  using Entry = SharedCode::Entry;
  using Excerpt = std::array<MicroOp, 16>;

  BlockCache(Model model, State& state, AddressSpace& memory, const Flash& flash, const Debug& debug,
             const CodeCosts& costs)
      : model_(model), s_(state), memory_(memory), flash_(flash), debug_(debug), costs_(costs) {}
  ~BlockCache();

  const Entry& find(Position at) {
    const Entry& entry = recent(at);
    return entry.key == key(at) ? entry : load(at);
  }
  // Firmware may switch the flash's mode at every wake-up, so the blocks of each are kept, apart.
  unsigned mode() const { return mode_; }
  uint64_t key(Position at) const { return at.key() ^ salt_; }
  const FlashPort& port() const { return port_; }
  // Of a block that can be rewritten. If it has been, this CPU will start afresh.
  bool unchanged(const Block& block);

  // Blocks stay valid until renew(), which the CPU must call before it starts another once the cache is stale. Another
  // CPU may make it so, even inside an instruction, and then clears State::deadline.
  bool stale() const { return stale_; }
  // True if the blocks are now others.
  bool renew();
  // The code, or anything in its Recipe, may have changed.
  void invalidate();
  void invalidate(uint32_t first, uint32_t last);
  // Once there have been wait states, blocks in flash have kFetchLine micro-ops. They stay when the wait states go.
  void follow_flash();
  // Later blocks will guess that this load reads flash.
  void note_flash_load(uint32_t pc) { code_->note_flash_load(pc); }
  unsigned most_wait_states() const { return most_wait_states_; }  // that any block has to reckon with

  // An engine goes on only to blocks within a span that the CPU knows to be executable. That is everywhere, unless the
  // MPU is on.
  bool executable(const Block& block) const { return !guarded_ || executable_.covers(block.span); }
  const Span& executable_span() const { return executable_; }
  void set_executable(Span span);
  bool guarded() const { return guarded_; }  // whether it has ever been less

  // For engines.
  void set_engine(const Engine& engine);
  SharedCode& shared() { return *code_; }
  void stop_others() { code_->tell_all_but(*this); }
  void start_afresh();                     // at the next renew()
  Excerpt& excerpt() { return excerpt_; }  // room for micro-ops that no other CPU sees

 private:
  class Builder;

  Entry& recent(Position at) {
    return recent_[(at.pc / 2 + at.context + (at.context >> 9) * 37 + mode_ * 683) & recent_mask_];
  }
  const Entry& load(Position at);
  void doubt() override;
  bool doubting() const { return recent_ == &nothing_; }
  void trust();
  Recipe recipe() const;
  std::shared_ptr<SharedCode> choose_code();

  Entry nothing_;
  Entry* recent_ = &nothing_;
  size_t recent_mask_ = 0;
  uint64_t salt_ = 0;
  unsigned mode_ = 0;
  bool stale_ = true;
  bool guarded_ = false;
  Span executable_ = kEverywhere;
  unsigned most_wait_states_ = 0;
  FlashPort port_;

  Model model_;
  State& s_;
  AddressSpace& memory_;
  const Flash& flash_;
  const Debug& debug_;
  const CodeCosts& costs_;
  unsigned engine_ = 0;

  std::shared_ptr<CodeLibrary> library_ = CodeLibrary::open();
  std::shared_ptr<SharedCode> code_;  // from the first renew() on
  uint64_t compared_ = 0;             // the version of its source that is known to be in this CPU's memory
  bool outdated_ = true;              // that knowledge, or the recipe
  bool leaving_ = false;
  // Blocks that were asked for in doubt, as a profiler may do, are this CPU's alone.
  std::forward_list<Block> own_;
  Entry own_entry_;
  Excerpt excerpt_;
};

}  // namespace motevp::cpu
