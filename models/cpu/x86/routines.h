// Code that every block shares. It follows the System V calling convention towards C++.
#pragma once

#include "models/cpu/x86/host.h"
#include "models/cpu/x86/windows.h"

namespace motevp::cpu {

// Those that are called keep rdx and the guest's state, and spoil rcx and the host's flags.
struct Routines {
  uintptr_t enter;         // void(State*, uintptr_t code), from C++
  uintptr_t leave_to_rax;  // back to C++, for the Position whose key is in rax
  uintptr_t leave_to_eax;  // likewise, for a branch to eax with its Thumb bit
  uintptr_t left;          // likewise, when all of the state is in memory already
  uintptr_t read_flash;    // adds the wait for address eax, which it keeps; ecx is MicroOp::start
  uintptr_t fetch_lines;   // adds the waits of a LineRun; rax is MicroOp::start << 32 | its address, and rcx its steps
  uintptr_t find_spare;    // sets rcx to the HostOffset of ecx bytes at eax, or to zero; keeps eax, but not rdx
  uintptr_t interpret;     // with a micro-op in rax; sets the zero flag if the block has been left
  uintptr_t transfer;      // the same, for what Cpu::execute_single() takes, if the MPU has never been on
  uintptr_t execute;       // the same, for one that is `general`
  uintptr_t recheck;       // with the number of a Check that has failed in eax; likewise
};

// Where the routines of these names lead, with all of the state in memory. False leaves the code.
struct Services {
  using Function = bool (*)(Cpu& cpu, uintptr_t rax) noexcept;

  Function interpret;
  Function transfer;
  Function execute;
  Function recheck;
};

// The code will stand at `base`. It serves any Cpu, and takes only the layout from this one.
Routines write_routines(x86::Assembler& a, uintptr_t base, Cpu& cpu, const Services& services);

}  // namespace motevp::cpu
