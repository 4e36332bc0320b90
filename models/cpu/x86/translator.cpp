// Runs translated blocks, and decides which to translate.
#include "models/cpu/engine/translator.h"

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <utility>

#include "models/cpu/engine/cpu.h"
#include "models/cpu/engine/interpreter.h"
#include "models/cpu/isa/semantics.h"
#include "models/cpu/x86/emitter.h"

namespace motevp::cpu {
namespace {

constexpr unsigned kObservedVisits = 3;  // the last before a block is translated
constexpr unsigned kMostSurprises = 24;  // before it is translated again
constexpr unsigned kMostMoves = 200;     // of a window by one check, before those count as surprises
constexpr unsigned kMostWaitStates = 1000;
// With more micro-ops than this, the interpreter waits for the host's memory, and a visit counts as several.
constexpr size_t kOpsInHostCache = 30'000;
constexpr unsigned kSlowVisit = 5;

size_t translators = 0;

// The translations of one SharedCode.
class Translations final : public SharedCode::Attachment, asmjit::ErrorHandler {
 public:
  Translations(Cpu& cpu, const Services& services) {
    if (arena.usable()) assemble([&](x86::Assembler& a) { routines = write_routines(a, arena.next(), cpu, services); });
  }

  template <typename Write>
  void assemble(Write write) {
    code_.reset();
    code_.init(asmjit::Environment::host(), arena.next());
    code_.setErrorHandler(this);
    x86::Assembler a(&code_);
    write(a);
    if (code_.relocateToBase(arena.next()) != asmjit::kErrorOk) handleError(0, "a target is out of reach", nullptr);
    allowed = arena.add(a.bufferData(), a.offset());
  }

  CodeArena arena{translators};
  Routines routines{};
  std::vector<WindowKind> windows = std::vector<WindowKind>(kFirstWindow);
  std::vector<Check> checks;
  bool allowed = false;  // a host may refuse generated code

 private:
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    throw std::logic_error(std::string("the translator failed; use --engine interpreter: ") + message);
  }

  asmjit::CodeHolder code_;
};

class Translator final : public Engine {
 public:
  Translator(Cpu& cpu, unsigned hot_visits)
      : cpu_(cpu), s_(cpu.state()), blocks_(cpu.blocks()), hot_visits_(hot_visits) {
    ++translators;
  }
  ~Translator() override { --translators; }

  void run(Block& first) override {
    for (Block* block = &first; fits(s_, block->ops.front()) && blocks_.executable(*block);
         block = blocks_.find(s_.at).block) {
      visit(*block);
      if (s_.cycles >= s_.deadline || blocks_.stale()) return;
    }
  }

  void forget_blocks() override {
    cpu_.memory().close_windows();
    windows_.reset();
    shared_ = nullptr;
    surprising_ = nullptr;
  }

  unsigned variant() const override { return 1 + hot_visits_; }

 private:
  // Translated code does not stop after a wait for flash, so it needs the time for all that might come.
  bool fits_with_waits(const MicroOp& op) const {
    return s_.cycles + op.horizon + uint64_t{op.margin} * blocks_.most_wait_states() < s_.deadline;
  }

  void visit(Block& block) {
    if (block.translation == nullptr) {
      if (++block.visits + kObservedVisits <= hot_visits_) {
        if (blocks_.shared().op_count() > kOpsInHostCache)
          block.visits = std::min(block.visits + kSlowVisit - 1, hot_visits_ - kObservedVisits);
        return interpret(s_, block);
      }
      if (!prepare()) return interpret(s_, block);
      if (block.visits <= hot_visits_) return observe(block.ops.data());
      translate(block);
    }
    if (block.translation == nullptr || !fits_with_waits(block.ops.front())) return interpret(s_, block);
    if (shared_ == nullptr) prepare();

    const unsigned mode = blocks_.mode();
    const auto code = reinterpret_cast<uintptr_t>(block.translation);
    if (s_.at.context == 0) shared_->arena.add_target(mode, s_.at.pc ^ 1u, code);
    reinterpret_cast<void (*)(State*, uintptr_t)>(shared_->routines.enter)(&s_, code);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    Block* const surprising = std::exchange(surprising_, nullptr);
    if (surprising != nullptr && blocks_.mode() == mode) translate(*surprising);
  }

  // Interprets the rest of a block, and notes the habits of its micro-ops.
  void observe(MicroOp* op) {
    for (; op->kind != Kind::kEnd; ++op) {
      if (op->kind != Kind::kCondition) {
        windows_->observe(*op);
        if (!interpret_op(s_, *op)) return;
      } else if (!holds(s_, op->condition)) {
        s_.cycles += as_signed(op++->imm);
      }
    }
    leave_before(s_, *op);
  }

  bool goes_on_after(const MicroOp& op) {
    if (op.margin == 0 || fits_with_waits(op)) return true;
    leave_before(s_, (&op)[1]);
    return false;
  }

  bool transfer_for_code(uintptr_t address) {
    const MicroOp& op = *reinterpret_cast<const MicroOp*>(address);
    return cpu_.execute_single(op) && goes_on_after(op);
  }

  bool execute_for_code(uintptr_t address) {
    const MicroOp& op = *reinterpret_cast<const MicroOp*>(address);
    return cpu_.execute(op) && goes_on_after(op);
  }

  bool interpret_for_code(uintptr_t address) {
    const MicroOp& op = *reinterpret_cast<const MicroOp*>(address);
    if (blocks_.guarded() && accesses_memory(op.kind)) windows_->open_spare(transfer_address(s_, op));
    if (within(op.kind, Kind::kLoad, Kind::kStore)) return transfer_for_code(address);
    return interpret_op(s_, op) && (only_computes(op) || goes_on_after(op));
  }

  // Either opens the window, or finishes the block.
  bool recheck(uintptr_t number) {
    Check& check = shared_->checks[number];
    MicroOp& op = *check.op;
    const Step& step = check.step;
    const uint32_t address = step.shared ? s_.r[op.rn] + offset_of(op) + step.low : transfer_address(s_, op);
    if ((*windows_)[step.window].room[0] != 0 && check.moves < kMostMoves) ++check.moves;
    if (address % transfer_unit(op) == 0 && check.moves < kMostMoves && windows_->open(step.window, address, step.size))
      return true;

    if (check.last_window != 0) s_.last_memory = (*windows_)[check.last_window].offset;
    windows_->observe(op);
    if (op.window == step.window && step.has_table) {
      check.block->has_short_table = true;
    } else if (op.window == step.window || check.moves == kMostMoves) {
      op.window = kIrregular;
    }
    if (++check.block->surprises >= kMostSurprises) surprising_ = check.block;
    observe(&op);
    return false;
  }

  // No exception can unwind through translated code, so one that a model throws is carried around it.
  template <bool (Translator::*kMethod)(uintptr_t)>
  static bool serve(Cpu& cpu, uintptr_t argument) noexcept {
    auto* self = static_cast<Translator*>(&cpu.engine());
    try {
      return (self->*kMethod)(argument);
    } catch (...) {
      self->failure_ = std::current_exception();
      return false;
    }
  }

  // False if there will be no more translations.
  bool prepare() {
    if (shared_ == nullptr) {
      static constexpr Services kServices{serve<&Translator::interpret_for_code>, serve<&Translator::transfer_for_code>,
                                          serve<&Translator::execute_for_code>, serve<&Translator::recheck>};
      std::unique_ptr<SharedCode::Attachment>& attachment = blocks_.shared().attachment;
      if (!attachment) attachment = std::make_unique<Translations>(cpu_, kServices);
      shared_ = static_cast<Translations*>(attachment.get());
      windows_.emplace(cpu_, shared_->windows);
    }
    return shared_->allowed && blocks_.most_wait_states() <= kMostWaitStates;
  }

  void translate(Block& block) {
    block.surprises = 0;
    if (blocks_.stale() || !shared_->allowed) return;
    CodeArena& arena = shared_->arena;
    if (arena.nearly_full()) return blocks_.start_afresh();
    // The margins are about to change, and another CPU may be suspended in the code that they were made for.
    if (block.translation != nullptr) blocks_.stop_others();
    const uintptr_t entry = arena.next();
    shared_->assemble(
        [&](x86::Assembler& a) { Emitter(a, arena, shared_->routines, cpu_, *windows_, shared_->checks).emit(block); });
    if (!shared_->allowed) return;
    const Position at = block.ops.front().at;
    block.translation = reinterpret_cast<void*>(entry);
    arena.link(blocks_.key(at)) = entry;
    if (at.context == 0) arena.add_target(blocks_.mode(), at.pc ^ 1u, entry);
  }

  Cpu& cpu_;
  State& s_;
  BlockCache& blocks_;
  unsigned hot_visits_;
  Translations* shared_ = nullptr;  // from the first hot block on, like the windows
  std::optional<Windows> windows_;
  Block* surprising_ = nullptr;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Engine> make_translator(Cpu& cpu, unsigned hot_visits) {
  return std::make_unique<Translator>(cpu, hot_visits);
}

}  // namespace motevp::cpu
