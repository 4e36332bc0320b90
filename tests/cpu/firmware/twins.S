/* For sharing_test.cpp, which runs it on several cores at once. */
  .syntax unified
  .thumb

  .macro entry name
  .global \name
  .thumb_func
\name:
  .endm

  .section .vectors, "a"
  .word 0x20020000, _start, 0, stop, stop

  .text
entry _start
  b .
entry stop
  bkpt

/* r4 turns. Each reads the device at r1 and, unless that gives zero, calls r5. r6 sums a word of RAM and a literal. */
entry turns
  ldr r2, [r1]
  cbz r2, 1f
  blx r5
1:
  ldr r2, parameter
  ldr r3, [sp, #-4]
  add r6, r2
  add r6, r3
  str r6, [sp, #-8]
  subs r4, #1
  bne turns
  bkpt
entry add_one
  adds r0, #1
  bx lr
  .balign 4
  .global parameter
parameter:
  .word 0

  .section .ram, "ax"
entry add_one_in_ram
  adds r0, #1
  bx lr
