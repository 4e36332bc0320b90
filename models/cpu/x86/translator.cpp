// Runs translated blocks, and decides which to translate. The code follows the System V calling convention.
#include "models/cpu/translator.h"

#include <exception>
#include <stdexcept>
#include <utility>

#include "models/cpu/cpu.h"
#include "models/cpu/interpreter.h"
#include "models/cpu/x86/emitter.h"

namespace motevp::cpu {
namespace {

class Translator final : public Engine, asmjit::ErrorHandler {
 public:
  Translator(Cpu& cpu, unsigned hot_visits) : cpu_(cpu), s_(cpu.state()), hot_visits_(hot_visits) {}

  void run(Block& first) override {
    for (Block* block = &first; fits(s_, block->ops.front()) && cpu_.blocks().executable(*block);
         block = cpu_.blocks().find(s_.at).block) {
      if (block->translation == nullptr && block->visits++ >= hot_visits_) translate(*block);
      block->translation != nullptr ? enter(*block) : interpret(s_, *block);
      if (s_.cycles >= s_.deadline || cpu_.blocks().stale()) return;
    }
  }

  void forget_blocks() override {
    if (arena_ && arena_->usable()) arena_->clear();
  }

 private:
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    throw std::logic_error(std::string("the translator failed; use --engine interpreter: ") + message);
  }

  void enter(const Block& block) {
    const auto code = reinterpret_cast<uintptr_t>(block.translation);
    if (s_.at.context == 0) arena_->add_target(s_.at.pc ^ 1u, code);
    reinterpret_cast<void (*)(State*, uintptr_t)>(routines_.enter)(&s_, code);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

  // No exception can unwind through translated code, so one that a model throws is carried around it.
  static bool interpret_for_code(Translator* self, MicroOp* op) noexcept {
    try {
      return interpret_op(self->s_, *op);
    } catch (...) {
      self->failure_ = std::current_exception();
      return false;
    }
  }

  static uint64_t read_flash(Flash* flash, uint32_t address, uint64_t now) noexcept {
    return flash->read(address, now);
  }

  template <typename Write>
  bool assemble(Write write) {
    code_.reset();
    code_.init(asmjit::Environment::host(), arena_->next());
    code_.setErrorHandler(this);
    x86::Assembler a(&code_);
    write(a);
    if (code_.relocateToBase(arena_->next()) != asmjit::kErrorOk) handleError(0, "a target is out of reach", nullptr);
    return arena_->add(a.bufferData(), a.offset());
  }

  void translate(Block& block) {
    block.visits = 0;
    if (!arena_) {
      arena_ = std::make_unique<CodeArena>();
      refused_ = !arena_->usable() || !assemble([this](x86::Assembler& a) { write_routines(a); });
      arena_->keep();
    }
    if (refused_) return;  // by a host that allows no generated code
    if (arena_->nearly_full()) return cpu_.blocks().invalidate();
    const uintptr_t entry = arena_->next();
    refused_ = !assemble(
        [&](x86::Assembler& a) { Emitter(a, *arena_, routines_, s_, cpu_.flash(), cpu_.blocks()).emit(block); });
    if (refused_) return cpu_.blocks().invalidate();
    block.translation = reinterpret_cast<void*>(entry);
    arena_->link(block.ops.front().at.key()) = entry;
  }

  void write_routines(x86::Assembler& a) {
    constexpr std::array<x86::Gpq, 6> kPreserved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
    const x86::Mem cycles = in_state(offsetof(State, cycles), 8);
    const x86::Mem deadline = in_state(offsetof(State, deadline), 8);
    const auto here = [&] { return arena_->next() + a.offset(); };
    const auto load = [&] {
      for (const Resident& each : kResidents) a.mov(each.host, stored_register(each.guest));
      a.mov(kBudget, cycles);
      a.sub(kBudget, deadline);
    };
    const auto store = [&] {
      for (const Resident& each : kResidents) a.mov(stored_register(each.guest), each.host);
      a.add(kBudget, deadline);
      a.mov(cycles, kBudget);
    };
    const auto back_to_caller = [&] {
      for (auto each = kPreserved.rbegin(); each != kPreserved.rend(); ++each) a.pop(*each);
      a.ret();
    };

    routines_.enter = here();
    for (const x86::Gpq& each : kPreserved) a.push(each);
    a.lea(kStateRegister, x86::ptr(x86::rdi, kStateBias));
    a.mov(x86::rax, x86::rsi);
    load();
    a.jmp(x86::rax);

    routines_.leave_to_eax = here();
    a.dec(x86::eax);
    a.mov(in_state(offsetof(State, at), 8), x86::rax);
    routines_.leave = here();
    store();
    back_to_caller();

    // In these two, the routine's own return address aligns the stack for its call.
    routines_.read_flash = here();
    constexpr std::array<x86::Gpq, 8> kAtRisk{x86::rax, x86::rcx, x86::rsi, x86::rdi,
                                              x86::r8,  x86::r9,  x86::r10, x86::r11};
    for (const x86::Gpq& each : kAtRisk) a.push(each);
    a.mov(x86::rdi, &cpu_.flash());
    a.mov(x86::esi, x86::eax);
    a.mov(x86::rax, &read_flash);
    a.call(x86::rax);
    a.add(kBudget, x86::rax);
    for (auto each = kAtRisk.rbegin(); each != kAtRisk.rend(); ++each) a.pop(*each);
    a.ret();

    routines_.interpret = here();
    const asmjit::Label left = a.newLabel();
    store();
    a.mov(x86::rdi, this);
    a.mov(x86::rsi, x86::rax);
    a.mov(x86::rax, &interpret_for_code);
    a.call(x86::rax);
    a.test(x86::al, x86::al);
    a.jz(left);
    load();
    a.ret();
    a.bind(left);
    a.pop(x86::rax);
    back_to_caller();
  }

  Cpu& cpu_;
  State& s_;
  unsigned hot_visits_;
  std::unique_ptr<CodeArena> arena_;  // from the first hot block on
  asmjit::CodeHolder code_;
  Routines routines_{};
  bool refused_ = false;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Engine> make_translator(Cpu& cpu, unsigned hot_visits) {
  return std::make_unique<Translator>(cpu, hot_visits);
}

}  // namespace motevp::cpu
