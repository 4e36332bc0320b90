// The blocks and translations of all CPUs that run the same code in the same way. docs/translator.md explains it.
#pragma once

#include <memory>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "models/cpu/engine/block.h"
#include "models/cpu/engine/code_source.h"
#include "models/ports/flash_timing.h"

namespace motevp::cpu {

// All that decoding, pricing and translating depend on, beside the code itself and the key of a block.
struct Recipe {
  Model model;
  unsigned engine;  // Engine::variant()
  FlashTiming::Design flash_design;
  uint32_t flash_base;
  uint32_t flash_size;
  bool flash_at_zero;
  unsigned line_bytes;
  unsigned port_wait_states;
  unsigned most_wait_states;
  bool guarded;
  double transfer_cost;
  double multiply_cost;
  uint32_t branch_effort;
  bool tracing_calls;
  bool tracking_stack;
  std::vector<uint32_t> hooks;

  bool operator==(const Recipe& other) const;
};

// A CPU may be suspended inside a block while others run. So while there are several, nothing here is freed or moved.
class SharedCode : Pinned {
 public:
  struct Entry {
    uint64_t key = ~uint64_t{0};
    const MicroOp* ops = nullptr;
    Block* block = nullptr;
  };
  class User {
   public:
    // It must finish the present instruction only, and then compare itself with the code again.
    virtual void doubt() = 0;

   protected:
    ~User() = default;
  };
  // What an engine keeps with the blocks.
  class Attachment {
   public:
    virtual ~Attachment() = default;
  };

  explicit SharedCode(Recipe made_by) : recipe(std::move(made_by)) {}

  void join() { ++users_; }
  void leave(User& user);
  size_t users() const { return users_; }
  // It has compared itself with all of the source, and is told once of the next change.
  void trust(User& user) { trusting_.insert(&user); }
  void tell_all_but(const User& user);

  Block* find(uint64_t key);
  Block& add(uint64_t key, Block block);
  // A table for a quick look-up, which add() may replace with a larger one.
  std::vector<Entry>& recent() { return recent_; }

  bool reads_flash(uint32_t pc) const { return flash_loads_.count(pc) != 0; }
  // Blocks that guessed otherwise for this load are built again, unless they have been translated.
  void note_flash_load(uint32_t pc);

  size_t op_count() const { return op_count_; }
  bool full() const;
  // For its only user, between blocks: drops those that have no translation. False if that was not enough.
  bool make_room();

  const Recipe recipe;
  CodeSource source;
  std::unique_ptr<Attachment> attachment;
  bool retired = false;  // its users may stay, but it takes no more

 private:
  using Blocks = std::unordered_map<uint64_t, Block>;

  Blocks blocks_;
  std::vector<Blocks::node_type> superseded_;
  std::vector<Entry> recent_ = std::vector<Entry>(512);
  size_t op_count_ = 0;
  std::unordered_set<uint32_t> flash_loads_;
  size_t users_ = 0;
  std::set<User*> trusting_;
};

// Where a CPU looks for code that it can share.
class CodeLibrary {
 public:
  // The process has one, for as long as it has a CPU.
  static std::shared_ptr<CodeLibrary> open();

  // The oldest that suits, so that CPUs which have parted come together again. Null if none does.
  std::shared_ptr<SharedCode> find(const Recipe& recipe, AddressSpace& memory) const;
  std::shared_ptr<SharedCode> start(Recipe recipe);
  // Keeps only a little of what has no user, for nodes that boot later.
  void weed();

 private:
  std::vector<std::shared_ptr<SharedCode>> shelf_;
};

}  // namespace motevp::cpu
