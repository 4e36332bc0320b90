#include "models/cpu/engine/block_cache.h"

#include <algorithm>
#include <utility>

#include "models/cpu/engine/debug.h"
#include "models/cpu/engine/interpreter.h"
#include "models/cpu/isa/fault.h"
#include "models/cpu/isa/timing.h"

namespace motevp::cpu {
namespace {

constexpr unsigned kMaxInstructions = 64;
constexpr unsigned kLongestLead = 7;

// The parts of the memory map that never execute, whatever the MPU says.
bool never_executes(uint32_t address) { return address >= 0xe000'0000; }

uint8_t advance_it(uint8_t it) { return (it & 7) == 0 ? 0 : (it & 0xe0) | (it << 1 & 0x1f); }
uint8_t condition_of(uint8_t it) { return (it & 15) == 0 ? kAlways : std::min<uint8_t>(it >> 4, kAlways); }

bool names_sp(const Instruction& i) {
  if (is_float(i.kind)) return (within(i.kind, Kind::kVtoCore, Kind::kVmrs) && (i.rd == kSp || i.ra == kSp));
  const bool second = within(i.kind, Kind::kMull, Kind::kMlalDual) || i.kind == Kind::kLoadDual;
  return i.rd == kSp || (second && i.ra == kSp);
}

bool moves_sp(const Instruction& i) { return names_sp(i) || (writes_back(i.form) && i.rn == kSp); }

// The two low bits of SP are always zero, and only Cpu::execute() sees to that.
bool may_misalign_sp(const Instruction& i) {
  const bool adds = (i.kind == Kind::kAdd || i.kind == Kind::kSub) && i.form <= Form::kRotatedImmediate;
  const bool steps = i.rn == kSp && i.imm % 4 == 0 && (adds || !names_sp(i));
  return moves_sp(i) && !steps;
}

bool needs_general(const Instruction& i) {
  return within(i.kind, Kind::kLoadExclusive, Kind::kStoreExclusive) ||
         within(i.kind, Kind::kClearExclusive, Kind::kNoCoprocessor) ||
         (within(i.kind, Kind::kLoad, Kind::kStore) && i.variant != 0) || may_misalign_sp(i);
}

}  // namespace

class BlockCache::Builder {
 public:
  // It notes in `code` what the block rests on, unless that is null.
  Builder(BlockCache& cache, SharedCode* code, Position at)
      : cache_(cache),
        shared_(code),
        table_(timing_table(cache.model_)),
        pc_(at.pc),
        it_(at.context & Position::kItMask),
        hook_done_((at.context & Position::kHookDone) != 0),
        source_(at.source()),
        pipeline_(Pipeline::at(cache.port_, at)),
        context_(at.context >> Position::kPipelineShift << Position::kPipelineShift) {}

  Block build() {
    const uint32_t first = pc_;
    const Region* region = cache_.memory_.region_at(first);
    rewritable_ = region == nullptr || region->writable;
    last_ = region != nullptr ? region->last : first;
    ops_.reserve(kMaxInstructions);
    if (rewritable_) add(Kind::kVerify);
    while (add_instruction() && index_ < kMaxInstructions && pc_ < last_) {
    }
    add(Kind::kEnd);

    Block block;
    for (MicroOp& op : ops_) {
      op.horizon = start_ + variable_;
      op.handler = handler_for(op);
    }
    block.ops = ops_;
    block.span = {first & ~1u, pc_ > first ? pc_ - 1 : first | 1};
    block.code = std::move(code_);
    return block;
  }

 private:
  MicroOp& add(const Instruction& instruction) {
    MicroOp& op = ops_.emplace_back(MicroOp{instruction});
    op.at = Position{pc_, it_ | (hook_done_ ? Position::kHookDone : 0) | context_}.loading_from(source_);
    op.start = start_;
    op.index = index_;
    op.effort = effort_;
    return op;
  }

  MicroOp& add(Kind kind) {
    MicroOp& op = add(Instruction{});
    op.kind = kind;
    op.general = kind == Kind::kVerify || kind == Kind::kHook || kind == Kind::kFetchFault;
    return op;
  }

  bool refuse(Cause cause, uint32_t address) {
    MicroOp& op = add(Kind::kFetchFault);
    op.variant = static_cast<uint8_t>(cause);
    op.imm = address;
    return false;
  }

  // A block that can be rewritten checks its own bytes as it runs, but not that others are still absent.
  std::optional<uint16_t> halfword_at(uint32_t address) {
    AddressSpace& memory = cache_.memory_;
    const bool noted = shared_ != nullptr && (!rewritable_ || !memory.halfword_at(address));
    return noted ? shared_->source.read(memory, address) : memory.halfword_at(address);
  }

  bool fetch(uint32_t address, uint32_t& bits) {
    if (never_executes(address)) return refuse(Cause::kFetchDenied, address);
    const std::optional<uint16_t> halfword = halfword_at(address);
    if (!halfword) return refuse(Cause::kFetchError, address);
    if (rewritable_) code_.insert(code_.end(), {static_cast<uint8_t>(*halfword), static_cast<uint8_t>(*halfword >> 8)});
    bits = bits << 16 | *halfword;
    return true;
  }

  void move_on(const Pipeline& pipeline) {
    pipeline_ = pipeline;
    context_ = pipeline.context(cache_.port_, pc_);
  }

  void add_line_fetches(const Instruction& i, const Outcome& outcome) {
    const FlashPort& port = cache_.port_;
    const unsigned line_bytes = port.line_bytes;
    if (!port.timed) return;
    unsigned needed = 0;
    const auto need = [&](uint32_t address, unsigned lead) {
      if (++needed <= pipeline_.lines || !cache_.flash_.holds(address)) return;
      MicroOp& op = add(Kind::kFetchLine);
      op.imm = address;
      op.amount = std::min(lead, kLongestLead);
      pipeline_.lines = needed;
      move_on(pipeline_);
    };
    // Where code and data share a port, a miss that is under way holds up a read of data, or the target of a branch.
    const auto need_beyond = [&](const LineAhead& line) {
      if (line.address >= pc_ + i.size) need(line.address, line.lead);
    };
    if (pipeline_.source == Source::kFlash) {
      const uint32_t line = origin_of(pc_) + pipeline_.fetch.furthest_line(port).address;
      if (line >= pc_) need(line, 0);
    }
    if (pipeline_.previous == Pipeline::kBranch || pc_ % line_bytes == 0) need(pc_, outcome.lead[0]);
    if (i.size == 4 && (pc_ + 2) % line_bytes == 0) need(pc_ + 2, outcome.lead[1]);
    if (port.shared && may_branch(i)) need_beyond(price(i, Passage::kBranches, Source::kRam).overtaken);
  }

  // A wrong guess changes no cycle, but for a load that may be skipped, which therefore always starts from the same.
  Source guess_source(const Instruction& i, bool conditional) const {
    if (!needs_source(cache_.port_, i, pc_)) return Source::kUnknown;
    if (source_ != Source::kUnknown) return source_;
    return !conditional && shared_ != nullptr && shared_->reads_flash(pc_) ? Source::kFlash : Source::kRam;
  }

  Outcome price(const Instruction& i, Passage::Way way, Source source) const {
    return schedule(table_, cache_.port_, pipeline_, {i, pc_, way, source});
  }

  // A branch to itself, or to a NOP, WFE or WFI just before it.
  bool spins(const Instruction& i) {
    if (i.kind != Kind::kBranch || i.condition != kAlways) return false;
    return i.imm == pc_ || (i.imm == pc_ - 2 && (halfword_at(i.imm).value_or(0) & 0xffcf) == 0xbf00);
  }

  bool observed(const Instruction& i) const {
    const Debug& debug = cache_.debug_;
    return (debug.tracking_stack() && moves_sp(i)) || (debug.tracing_calls() && (is_call(i) || is_return(i)));
  }

  // False if the block ends here.
  bool add_instruction() {
    if (pc_ % 2 != 0) return refuse(Cause::kInvalidState, pc_ - 1);
    uint32_t bits = 0;
    if (!fetch(pc_, bits) || (is_wide(bits) && !fetch(pc_ + 2, bits))) return false;
    const Instruction instruction = decode(cache_.model_, bits, pc_, it_);
    const uint8_t condition = instruction.kind == Kind::kBkpt ? kAlways : condition_of(it_);
    const Source source = guess_source(instruction, condition != kAlways);
    // A branch comes to the next instruction only if it is skipped. Anything else is taken to have run.
    const bool only_skipped = condition != kAlways && may_branch(instruction);
    Outcome on = price(instruction, only_skipped ? Passage::kSkipped : Passage::kOn, source);
    add_line_fetches(instruction, on);
    if (!hook_done_ && cache_.debug_.hooked(pc_)) {
      add(Kind::kHook);
      return false;
    }

    if (condition != kAlways) {
      MicroOp& guard = add(Kind::kCondition);
      guard.condition = condition;
      const unsigned skipped = price(instruction, Passage::kSkipped, source).cycles;
      guard.imm = skipped - on.cycles;
      if (skipped > on.cycles) variable_ += skipped - on.cycles;
    }
    MicroOp& op = add(instruction);
    if (may_branch(op)) {
      const Outcome taken = price(op, Passage::kBranches, source);
      op.refill = static_cast<int8_t>(taken.cycles - on.cycles);
      op.landing = has_fixed_target(op) ? taken.after.context(cache_.port_, op.imm) : 0;
    }
    op.source = source;
    op.overlapped = on.overlapped;
    op.timed = on.variable != 0 && is_computation(op.kind);
    if (spins(op)) op.variant = 1;
    op.general = needs_general(op) || observed(op) || spins(op) || source == Source::kCore;

    it_ = op.kind == Kind::kIt ? op.imm : advance_it(it_);
    if (condition != kAlways)
      on.after.ran = condition_of(it_) == condition         ? Pipeline::kWithNext
                     : condition_of(it_) == (condition ^ 1) ? Pipeline::kWithoutNext
                                                            : Pipeline::kPerhaps;
    hook_done_ = false;
    source_ = Source::kUnknown;
    pc_ += op.size;
    move_on(on.after);
    start_ += on.cycles;
    variable_ += on.variable;
    effort_ += effort_of(cache_.costs_, op);
    ++index_;

    if (rewritable_ && stores(op.kind)) return false;  // it may rewrite what follows
    if (condition != kAlways || op.condition != kAlways || within(op.kind, Kind::kBranchIfZero, Kind::kBranchIfNotZero))
      return true;
    return !may_branch(op) && !within(op.kind, Kind::kSvc, Kind::kNoCoprocessor);
  }

  BlockCache& cache_;
  SharedCode* shared_;
  const TimingTable& table_;
  std::vector<MicroOp> ops_;
  std::vector<uint8_t> code_;
  uint32_t pc_;
  uint32_t last_ = 0;
  uint8_t it_;
  bool hook_done_;
  bool rewritable_ = false;
  Source source_;
  Pipeline pipeline_;
  uint32_t context_;  // its part of the Position
  unsigned start_ = 0;
  unsigned variable_ = 0;
  unsigned index_ = 0;
  uint32_t effort_ = 0;
};

BlockCache::~BlockCache() {
  if (code_) code_->leave(*this);
}

const BlockCache::Entry& BlockCache::load(Position at) {
  if (doubting()) {
    Block& block = own_.emplace_front(Builder(*this, nullptr, at).build());
    return own_entry_ = {key(at), block.ops.data(), &block};
  }
  Block* block = code_->find(key(at));
  if (block == nullptr) {
    block = &code_->add(key(at), Builder(*this, code_.get(), at).build());
    if (code_->source.version() != compared_ || code_->recent().data() != recent_) {
      stop_others();
      trust();
    }
    stale_ |= code_->full();
  }
  return recent(at) = {key(at), block->ops.data(), block};
}

bool BlockCache::unchanged(const Block& block) {
  const uint32_t first = block.ops.front().at.pc;
  const std::vector<uint8_t>& code = block.code;
  const Region* region = memory_.region_at(first);
  bool same = true;
  if (region != nullptr && !code.empty() && region->covers(first, code.size())) {
    same = std::equal(code.begin(), code.end(), reinterpret_cast<const uint8_t*>(region->offset + first));
  } else {
    for (size_t i = 0; same && i < code.size(); i += 2)
      same = memory_.halfword_at(first + i) == (code[i] | code[i + 1] << 8);
  }
  if (!same) start_afresh();
  return same;
}

void BlockCache::doubt() {
  recent_ = &nothing_;
  recent_mask_ = 0;
  stale_ = true;
  s_.deadline = 0;
}

void BlockCache::trust() {
  compared_ = code_->source.version();
  recent_ = code_->recent().data();
  recent_mask_ = code_->recent().size() - 1;
  code_->trust(*this);
}

void BlockCache::invalidate() {
  outdated_ = true;
  doubt();
}

void BlockCache::invalidate(uint32_t first, uint32_t last) {
  if (code_ && code_->source.overlaps(first, last)) invalidate();
}

void BlockCache::start_afresh() {
  code_->retired = leaving_ = true;
  invalidate();
}

void BlockCache::set_engine(const Engine& engine) {
  engine_ = engine.variant();
  invalidate();
}

Recipe BlockCache::recipe() const {
  const FlashTiming& flash = flash_.timing;
  return {model_,
          engine_,
          flash.design,
          flash.base,
          flash.size,
          flash.aliased_at_zero,
          flash.line_bytes,
          flash_.is_vims() ? flash.wait_states : 0,
          most_wait_states_,
          guarded_,
          costs_.transfer,
          costs_.multiply,
          s_.branch_effort,
          debug_.tracing_calls(),
          debug_.tracking_stack(),
          debug_.hooked_addresses()};
}

std::shared_ptr<SharedCode> BlockCache::choose_code() {
  Recipe wanted = recipe();
  if (std::shared_ptr<SharedCode> found = library_->find(wanted, memory_)) return found;
  const bool stays = code_ && !leaving_ && code_->recipe == wanted && code_->source.is_in(memory_, 0);
  return stays ? code_ : library_->start(std::move(wanted));
}

bool BlockCache::renew() {
  own_.clear();
  if (code_ && code_->full() && !(code_->users() == 1 && code_->make_room())) {
    code_->retired = leaving_ = outdated_ = true;
  }
  const SharedCode* const before = code_.get();
  const std::shared_ptr<SharedCode> chosen =
      outdated_ || !code_->source.is_in(memory_, compared_) ? choose_code() : code_;
  const bool moves = chosen.get() != before;
  if (moves) {
    if (code_) code_->leave(*this);
    code_ = chosen;
    code_->join();
    library_->weed();
  }
  stale_ = outdated_ = leaving_ = false;
  trust();
  return moves;
}

void BlockCache::follow_flash() {
  if (flash_.timing.wait_states > most_wait_states_) {
    most_wait_states_ = flash_.timing.wait_states;
    invalidate();
  }
  port_ = flash_.port(most_wait_states_ != 0);
  mode_ = flash_.mode(most_wait_states_);
  salt_ = uint64_t{mode_} << (32 + Position::kUsedBits);
}

void BlockCache::set_executable(Span span) {
  executable_ = span;
  if (guarded_ || span.covers(kEverywhere)) return;
  guarded_ = true;
  invalidate();
}

}  // namespace motevp::cpu
