#include "models/cpu/x86/routines.h"

#include "models/cpu/engine/cpu.h"

namespace motevp::cpu {
namespace {

// Holds PackedCache::lines. Each change is stored as well, so C++ always finds it in memory.
constexpr x86::Xmm kPackedLines = x86::xmm7;
constexpr std::array<x86::Gpq, 6> kPreserved{x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};

uint64_t wait_for_data(Flash* flash, uint32_t address, uint64_t after) noexcept {
  return flash->read(address, after - 1);
}

uint64_t wait_for_code(Flash* flash, uint32_t address, uint64_t cycles, uint32_t place) noexcept {
  return flash->fetch(address, cycles + (place >> 8), place & 0xff);
}

// A routine's own return address aligns the stack for a call, so each pushes an even number of registers.
class RoutineWriter {
 public:
  RoutineWriter(x86::Assembler& a, uintptr_t base, Cpu& cpu)
      : a_(a), base_(base), state_(cpu.state()), flash_(cpu.flash()), memory_(cpu.memory()) {}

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
    routines.recheck = write_service(services.recheck);
    routines.find_spare = write_find_spare();
    routines.read_flash = write_read();

    routines.fetch_line = begin();
    call_flash(reinterpret_cast<uintptr_t>(&wait_for_code), kBudget);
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
    for (const Resident& each : kResidents) a_.mov(each.host, stored_register(each.guest));
    a_.mov(kBudget, member(state_.cycles));
    a_.sub(kBudget, member(state_.deadline));
    a_.movaps(kPackedLines, member(flash_.packed.lines));
  }

  void store() {
    for (const Resident& each : kResidents) a_.mov(stored_register(each.guest), each.host);
    a_.add(kBudget, member(state_.deadline));
    a_.mov(member(state_.cycles), kBudget);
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

  // Calls function(flash, eax, the cycle that `budget` stands for, ecx), and adds its result to the cycles.
  void call_flash(uintptr_t function, const x86::Gpq& budget) {
    constexpr std::array<x86::Gpq, 8> kAtRisk{x86::rax, x86::rdx, x86::rsi, x86::rdi,
                                              x86::r8,  x86::r9,  x86::r10, x86::r11};
    for (const x86::Gpq& each : kAtRisk) a_.push(each);
    a_.lea(x86::rdi, in_state(distance(state_, flash_), 0));
    a_.mov(x86::esi, x86::eax);
    a_.mov(x86::rdx, member(state_.deadline));
    a_.add(x86::rdx, budget);
    a_.mov(x86::rax, function);
    a_.call(x86::rax);
    a_.add(kBudget, x86::rax);
    for (auto each = kAtRisk.rbegin(); each != kAtRisk.rend(); ++each) a_.pop(*each);
    a_.movaps(kPackedLines, member(flash_.packed.lines));
    a_.ret();
  }

  uintptr_t write_read() {
    const uintptr_t start = begin();
    const asmjit::Label unpacked = a_.newLabel(), waits = a_.newLabel();
    if (asmjit::CpuInfo::host().features().x86().hasAVX2()) {
      a_.cmp(member(flash_.packed.miss_cycles), 0);
      a_.je(unpacked);
      write_packed_read();
    }
    a_.bind(unpacked);
    a_.cmp(member(flash_.timing.wait_states), 0);
    a_.jne(waits);
    a_.ret();
    a_.bind(waits);
    call_flash(reinterpret_cast<uintptr_t>(&wait_for_data), x86::rcx);
    return start;
  }

  // Flash::read() for the PackedCache, without a branch, as a table's look-ups miss at random. Every line moves back a
  // place, but for those behind a match: negating a match sets all the bits above it, in its half of the register.
  void write_packed_read() {
    const x86::Xmm line = x86::xmm0, match = x86::xmm1, behind = x86::xmm2, moves = x86::xmm3, zero = x86::xmm4;
    const x86::Mem miss_cycles = member(flash_.packed.miss_cycles), data_done = member(flash_.data_done);
    a_.vmovd(line, x86::eax);
    a_.vpsrld(line, line, __builtin_ctz(PackedCache::kLineBytes));
    a_.vpbroadcastw(line, line);
    a_.vpxor(zero, zero, zero);
    a_.vpcmpeqw(match, line, kPackedLines);
    a_.vpalignr(line, kPackedLines, line, 14);
    a_.vpsubq(behind, zero, match);
    a_.vpslldq(moves, match, 8);
    a_.vpcmpeqq(moves, moves, zero);
    a_.vpandn(moves, behind, moves);
    a_.vpblendvb(kPackedLines, kPackedLines, line, moves);
    a_.vmovdqa(member(flash_.packed.lines), kPackedLines);

    a_.add(x86::rcx, member(state_.deadline));
    a_.add(x86::rcx, miss_cycles);
    a_.vptest(match, match);
    a_.cmovnz(x86::rcx, data_done);
    a_.mov(data_done, x86::rcx);
    a_.mov(x86::ecx, 0);
    a_.setz(x86::cl);
    a_.add(member(flash_.reads), x86::rcx);
    a_.imul(x86::rcx, miss_cycles);
    a_.add(kBudget, x86::rcx);
    a_.ret();
  }

  x86::Assembler& a_;
  uintptr_t base_;
  State& state_;
  Flash& flash_;
  const AddressSpace& memory_;
};

}  // namespace

Routines write_routines(x86::Assembler& a, uintptr_t base, Cpu& cpu, const Services& services) {
  return RoutineWriter(a, base, cpu).write(services);
}

}  // namespace motevp::cpu
