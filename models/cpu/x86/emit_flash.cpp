// The waits for flash. A hit in a cache is inline, as in Flash::fetch() and Flash::read(), and a miss is a call.
#include "models/cpu/isa/semantics.h"
#include "models/cpu/x86/emitter.h"

namespace motevp::cpu {

// For all the lines of the run that starts here. If one misses, the call does them all again, which changes nothing
// for those that hit.
void Emitter::emit_fetch_lines(const MicroOp& op) {
  const LineRun& run = step_of(op).run;
  if (run.count == 0) return;
  host_flags_ = HostFlags::kNothing;
  const auto call = [this, &op, steps = run.steps] {
    a_.mov(x86::rax, uint64_t{op.start} << 32 | op.imm);
    steps >> 32 == 0 ? a_.mov(x86::ecx, steps) : a_.mov(x86::rcx, steps);
    a_.call(routines_.fetch_lines);
  };
  if (run.misses) return call();

  const Label missed = a_.newLabel(), done = a_.newLabel();
  const uint32_t first = flash_.line_of(op.imm), end = first + run.count;
  if (flash_.is_vims()) {
    a_.mov(x86::rax, member(flash_.sets.first_held));
    for (uint32_t line = first, count = 0; line < end; line += count) {
      count = end - line >= 4 ? 4 : 1;
      a_.cmp(x86::ptr(x86::rax, as_signed(line), count), count == 4 ? 0x0101'0101 : 1);
      a_.jne(missed);
    }
  } else {
    for (uint32_t line = first; line < end; ++line) {
      a_.mov(x86::rax, member(flash_.code.buckets[line % LineCache::kBuckets]));
      a_.cmp(x86::dword_ptr(x86::rax, offsetof(LineCache::Slot, line)), line);
      a_.jne(missed);
      a_.psubq(kCodeUses, kAllOnes);
      a_.movq(x86::qword_ptr(x86::rax, offsetof(LineCache::Slot, used)), kCodeUses);
    }
    if (!run.handed_on) {
      a_.mov(member(flash_.current_line), run.last_line);
      a_.lea(x86::rax, x86::ptr(kCycles, run.last_asked));
    }
    a_.mov(member(flash_.delivered), run.handed_on ? kCycles : x86::rax);
  }
  a_.bind(done);
  out_of_line_.emplace_back([this, &run, missed, done, call] {
    a_.bind(missed);
    if (run.taken_from != nullptr) {
      a_.mov(member(flash_.current_line), run.taken_from->last_line);
      a_.add(member(flash_.delivered), run.taken_from->last_asked);
    }
    call();
    if (run.handed_on) a_.sub(member(flash_.delivered), run.last_asked);
    a_.jmp(done);
  });
}

// For the address in eax, which it keeps.
void Emitter::wait_for_data(const MicroOp& op) {
  if (!flash_.reads_may_wait()) return;
  host_flags_ = HostFlags::kNothing;
  const auto call = [this, &op] {
    a_.mov(x86::ecx, op.start);
    a_.call(routines_.read_flash);
  };
  const unsigned reads = transfer_bytes(op) / transfer_unit(op);
  for (unsigned i = 0; i < reads; ++i) {
    if (i > 0) a_.add(x86::eax, 4);
    if (!flash_.is_vims()) {
      call();
      continue;
    }
    const Label missed = a_.newLabel(), done = a_.newLabel();
    a_.lea(x86::ecx, x86::ptr(x86::rax, -as_signed(flash_.timing.base)));
    a_.shr(x86::ecx, flash_.line_shift);
    a_.add(x86::rcx, member(flash_.sets.first_held));
    a_.cmp(x86::byte_ptr(x86::rcx), 0);
    a_.je(missed);
    a_.bind(done);
    out_of_line_.emplace_back([this, missed, done, call] {
      a_.bind(missed);
      call();
      a_.jmp(done);
    });
  }
  if (reads > 1) a_.sub(x86::eax, 4 * (reads - 1));
}

// Flash::read() for the PackedCache, at the address in eax, which is in a window. It has no branch, as a table's
// look-ups miss at random. Each line has a byte in `match`, and taking one from those sets the top bit of all up to
// the first that matches. Those lines move back a place.
void Emitter::emit_packed_read(const MicroOp& op) {
  const x86::Xmm line = x86::xmm0, match = x86::xmm1, moves = x86::xmm2;
  const unsigned wait = flash_.timing.wait_states;
  host_flags_ = HostFlags::kNothing;
  a_.shr(x86::eax, __builtin_ctz(PackedCache::kLineBytes));
  a_.vmovd(line, x86::eax);
  a_.vpbroadcastw(line, line);
  a_.vpcmpeqw(match, line, kPackedLines);
  a_.vpalignr(line, kPackedLines, line, 14);
  a_.vpacksswb(match, match, match);
  a_.vpaddq(match, match, kAllOnes);
  a_.vpunpcklbw(moves, match, match);
  a_.vpblendvb(kPackedLines, kPackedLines, line, moves);

  a_.vmovq(x86::rcx, match);
  a_.add(x86::rcx, 1);  // carries if none has matched
  a_.lea(x86::rax, x86::ptr(kCycles, as_signed(op.start + wait + 1)));
  a_.lea(x86::rcx, x86::ptr(kCycles, as_signed(wait)));
  a_.cmovc(kDataDone, x86::rax);
  a_.cmovc(kCycles, x86::rcx);
  a_.adc(kFlashReads, 0);
}

}  // namespace motevp::cpu
