#include "models/cpu/engine/shared_code.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace motevp::cpu {
namespace {

constexpr size_t kMaxOps = 400'000;  // about 25 MB
constexpr size_t kMaxRecent = 1 << 16;
constexpr size_t kMostOnShelf = 256;  // bounds a search, if every node has code of its own
constexpr size_t kMostUnused = 8;
constexpr size_t kMostUnusedOps = 100'000;

auto fields(const Recipe& r) {
  return std::tie(r.model, r.engine, r.flash_design, r.flash_base, r.flash_size, r.flash_at_zero, r.line_bytes,
                  r.port_wait_states, r.most_wait_states, r.guarded, r.transfer_cost, r.multiply_cost, r.branch_effort,
                  r.tracing_calls, r.tracking_stack, r.hooks);
}

}  // namespace

bool Recipe::operator==(const Recipe& other) const { return fields(*this) == fields(other); }

void SharedCode::leave(User& user) {
  --users_;
  trusting_.erase(&user);
}

void SharedCode::tell_all_but(const User& user) {
  for (auto each = trusting_.begin(); each != trusting_.end();) {
    if (*each != &user) (*each)->doubt();
    each = *each != &user ? trusting_.erase(each) : std::next(each);
  }
}

Block* SharedCode::find(uint64_t key) {
  const auto found = blocks_.find(key);
  return found != blocks_.end() ? &found->second : nullptr;
}

Block& SharedCode::add(uint64_t key, Block block) {
  op_count_ += block.ops.size();
  if (4 * blocks_.size() >= recent_.size() && recent_.size() < kMaxRecent) recent_.assign(2 * recent_.size(), {});
  return blocks_.emplace(key, std::move(block)).first->second;
}

void SharedCode::note_flash_load(uint32_t pc) {
  if (!flash_loads_.insert(pc).second) return;
  const auto guesses_wrong = [pc](const MicroOp& op) { return op.at.pc == pc && op.source == Source::kRam; };
  for (auto each = blocks_.begin(); each != blocks_.end();) {
    const auto here = each++;
    const Block& block = here->second;
    if (block.translation == nullptr && block.span.covers({pc, pc}) &&
        std::any_of(block.ops.begin(), block.ops.end(), guesses_wrong)) {
      superseded_.push_back(blocks_.extract(here));
    }
  }
  std::fill(recent_.begin(), recent_.end(), Entry{});
}

bool SharedCode::full() const { return op_count_ > kMaxOps; }

// Each event that cuts a block short leaves another behind, which may never run again.
bool SharedCode::make_room() {
  superseded_.clear();
  op_count_ = 0;
  for (auto each = blocks_.begin(); each != blocks_.end();) {
    const bool keeps = each->second.translation != nullptr;
    if (keeps) op_count_ += each->second.ops.size();
    each = keeps ? std::next(each) : blocks_.erase(each);
  }
  std::fill(recent_.begin(), recent_.end(), Entry{});
  return op_count_ <= kMaxOps / 4 * 3;
}

std::shared_ptr<CodeLibrary> CodeLibrary::open() {
  static std::weak_ptr<CodeLibrary> only;
  std::shared_ptr<CodeLibrary> library = only.lock();
  if (!library) only = library = std::make_shared<CodeLibrary>();
  return library;
}

std::shared_ptr<SharedCode> CodeLibrary::find(const Recipe& recipe, AddressSpace& memory) const {
  const auto found = std::find_if(shelf_.begin(), shelf_.end(), [&](const std::shared_ptr<SharedCode>& code) {
    return !code->retired && code->recipe == recipe && code->source.is_in(memory, 0);
  });
  return found != shelf_.end() ? *found : nullptr;
}

std::shared_ptr<SharedCode> CodeLibrary::start(Recipe recipe) {
  if (shelf_.size() == kMostOnShelf) {
    shelf_.erase(std::min_element(shelf_.begin(), shelf_.end(),
                                  [](const auto& a, const auto& b) { return a->users() < b->users(); }));
  }
  return shelf_.emplace_back(std::make_shared<SharedCode>(std::move(recipe)));
}

void CodeLibrary::weed() {
  size_t unused = 0, unused_ops = 0;
  for (auto each = shelf_.rbegin(); each != shelf_.rend(); ++each) {
    SharedCode& code = **each;
    if (code.users() != 0 || code.retired) continue;
    code.retired = unused == kMostUnused || unused_ops + code.op_count() > kMostUnusedOps;
    if (code.retired) continue;
    ++unused;
    unused_ops += code.op_count();
  }
  shelf_.erase(std::remove_if(shelf_.begin(), shelf_.end(), [](const auto& code) { return code->retired; }),
               shelf_.end());
}

}  // namespace motevp::cpu
