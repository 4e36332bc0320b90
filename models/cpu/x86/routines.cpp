#include "models/cpu/x86/routines.h"

#include "models/cpu/engine/cpu.h"

namespace motevp::cpu {
namespace {

constexpr std::array<x86::Gpq, 6> kPreserved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};

// Each returns State::cycles after its waits.
uint64_t wait_for_data(Flash* flash, uint64_t address, uint64_t cycles, uint64_t start) noexcept {
  return cycles + flash->read(address, cycles + start);
}

template <uint64_t (Flash::*kFetch)(uint32_t, uint64_t, uint64_t)>
uint64_t wait_for_code(Flash* flash, uint64_t place, uint64_t cycles, uint64_t steps) noexcept {
  return cycles + (flash->*kFetch)(place, cycles + (place >> 32), steps);
}

// A routine's own return address aligns the stack for a call, so each pushes an even number of registers.
class RoutineWriter {
 public:
  RoutineWriter(x86::Assembler& a, uintptr_t base, Cpu& cpu)
      : a_(a),
        base_(base),
        state_(cpu.state()),
        flash_(cpu.flash()),
        memory_(cpu.memory()),
        layout_(flash_.timing, cpu.blocks().most_wait_states()) {}

  Routines write(const Services& services) {
    Routines routines{};
    routines.enter = begin();
    for (const x86::Gpq& each : kPreserved) a_.push(each);
    a_.lea(kStateRegister, x86::ptr(x86::rdi, kStateBias));
    a_.mov(x86::rax, x86::rsi);
    load();
    a_.jmp(x86::rax);

    routines.leave_to_eax = begin();
    a_.dec(x86::eax);
    routines.leave_to_rax = here();
    a_.mov(in_state(offsetof(State, at), 8), x86::rax);
    store();
    routines.left = here();
    for (auto each = kPreserved.rbegin(); each != kPreserved.rend(); ++each) a_.pop(*each);
    a_.ret();

    routines.interpret = write_service(services.interpret);
    routines.transfer = write_service(services.transfer);
    routines.execute = write_service(services.execute);
    routines.recheck = write_service(services.recheck);
    routines.find_spare = write_find_spare();
    routines.read_flash = write_wait(wait_for_data);
    routines.fetch_lines =
        write_wait(flash_.is_vims() ? wait_for_code<&Flash::fetch_from_vims> : wait_for_code<&Flash::fetch_from_art>);
    return routines;
  }

 private:
  template <typename T>
  x86::Mem member(const T& field) const {
    return beside_state(state_, field);
  }
  uintptr_t here() const { return base_ + a_.offset(); }
  uintptr_t begin() {
    a_.align(asmjit::AlignMode::kCode, 16);
    return here();
  }

  void load() {
    for (const Resident& each : layout_) a_.mov(each.host, stored_register(each.guest));
    a_.mov(kCycles, member(state_.cycles));
    load_flash();
  }

  void store() {
    for (const Resident& each : layout_) a_.mov(stored_register(each.guest), each.host);
    a_.mov(member(state_.cycles), kCycles);
    store_flash();
  }

  void load_flash() {
    if (!layout_.stamps) return;
    a_.movq(kCodeUses, member(flash_.code.uses));
    a_.pcmpeqd(kAllOnes, kAllOnes);
    if (!layout_.packs) return;
    a_.movaps(kPackedLines, member(flash_.packed.lines));
    a_.mov(kFlashReads, member(flash_.reads));
    a_.mov(kDataDone, member(flash_.data_done));
  }

  void store_flash() {
    if (layout_.stamps) a_.movq(member(flash_.code.uses), kCodeUses);
    if (!layout_.packs) return;
    a_.movaps(member(flash_.packed.lines), kPackedLines);
    a_.mov(member(flash_.reads), kFlashReads);
    a_.mov(member(flash_.data_done), kDataDone);
  }

  // It always returns to its caller, or the host would mispredict every return that follows.
  uintptr_t write_service(Services::Function function) {
    const uintptr_t start = begin();
    const asmjit::Label left = a_.newLabel();
    store();
    a_.push(x86::rdx);
    a_.push(x86::rdx);
    a_.mov(x86::rdi, in_state(offsetof(State, cpu), 8));
    a_.mov(x86::rsi, x86::rax);
    a_.mov(x86::rax, reinterpret_cast<uintptr_t>(function));
    a_.call(x86::rax);
    a_.pop(x86::rdx);
    a_.pop(x86::rdx);
    a_.test(x86::al, x86::al);
    a_.jz(left);
    load();
    a_.test(x86::al, x86::al);
    a_.bind(left);
    a_.ret();
    return start;
  }

  uintptr_t write_find_spare() {
    const uintptr_t start = begin();
    for (unsigned index = kFirstSpare; index < kFirstWindow; ++index) {
      const asmjit::Label elsewhere = a_.newLabel();
      a_.mov(x86::edx, x86::eax);
      a_.sub(x86::edx, member(memory_.window(index).first));
      a_.add(x86::rdx, x86::rcx);
      a_.cmp(x86::rdx, member(memory_.window(index).room[0]));
      a_.ja(elsewhere);
      a_.mov(x86::rcx, member(memory_.window(index).offset));
      a_.ret();
      a_.bind(elsewhere);
    }
    a_.xor_(x86::ecx, x86::ecx);
    a_.ret();
    return start;
  }

  uintptr_t write_wait(uint64_t (*function)(Flash*, uint64_t rax, uint64_t cycles, uint64_t rcx) noexcept) {
    constexpr std::array<x86::Gpq, 8> kAtRisk{x86::rax, x86::rdx, x86::rsi, x86::rdi,
                                              x86::r8,  x86::r9,  x86::r10, x86::r11};
    const uintptr_t start = begin();
    for (const x86::Gpq& each : kAtRisk) a_.push(each);
    store_flash();
    a_.lea(x86::rdi, in_state(distance(state_, flash_), 0));
    a_.mov(x86::rsi, x86::rax);
    a_.mov(x86::rdx, kCycles);
    a_.mov(x86::rax, reinterpret_cast<uintptr_t>(function));
    a_.call(x86::rax);
    a_.mov(kCycles, x86::rax);
    load_flash();
    for (auto each = kAtRisk.rbegin(); each != kAtRisk.rend(); ++each) a_.pop(*each);
    a_.ret();
    return start;
  }

  x86::Assembler& a_;
  uintptr_t base_;
  State& state_;
  Flash& flash_;
  const AddressSpace& memory_;
  Layout layout_;
};

}  // namespace

Routines write_routines(x86::Assembler& a, uintptr_t base, Cpu& cpu, const Services& services) {
  return RoutineWriter(a, base, cpu).write(services);
}

}  // namespace motevp::cpu
