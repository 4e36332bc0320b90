/* Loops for translator_test.cpp, which enters them by symbol. */
  .syntax unified
  .thumb

  .macro entry name, alignment=2
  .balign \alignment
  .global \name
  .thumb_func
\name:
  .endm

  .section .vectors, "a"
  .word 0x20020000, _start, 0, stop, skip_store
  .fill 10, 4, 0
  .word switch_task

  .text
entry _start
  b .
entry stop
  bkpt

entry walk /* up from r1, 12 bytes a turn, and counts the turns in r0 */
  bl count
entry walk_load
  ldr r2, [r1]
entry walk_store
  str r0, [r1, #4]
entry walk_last
  str r0, [r1, #8]
  adds r1, #12
  b walk
entry count
  adds r0, #1
  bx lr

entry read_again /* the word at r1, r4 times, and one in the line before it */
  ldr r2, [r1]
  ldr r3, [r1, #-16]
  subs r4, #1
  bne read_again
  bkpt

entry overflow /* r4 turns of more code than the cache holds, which reads a table at r1 and the device at r5 */
  .rept 60
  ubfx r2, r0, #3, #7
  ldr r2, [r1, r2, lsl #2]
  add r0, r0, r2, ror #5
  add r12, r12, r0
  eor lr, lr, r12, lsl #7
  mla r0, lr, r4, r0
  .endr
  ldr r2, [r5]
  subs r4, #1
  bne overflow
  bkpt

entry wait_twice /* for the device at r1, and then for 12 lines of flash; r7 sums the places of the interrupts */
  mov r2, #0x08000000
  ldr r3, [r1]
  .set line, 0
  .rept 12
  ldr r3, [r2, #16 * line]
  .set line, line + 1
  .endr
  adds r0, #1
  cmp r0, #1000
  bne wait_twice
  bkpt
entry note_place
  ldr r3, [sp, #24]
  add r7, r3, r7, ror #3
  bx lr

  .macro look_up name, bound:vararg
entry \name /* in the table of words at r1, by r0 / 4, which counts from 0 */
  lsls r2, r0, #22
  \bound
  ldr r3, [r1, r4, lsl #2]
  ldr r3, [r1, r2, lsl #2]
  adds r0, #1
  b \name
  .endm
  .macro by_shift
  lsrs r4, r5, #31
  lsrs r2, #24
  .endm
  .macro by_field
  and r4, r5, #1
  ubfx r2, r2, #24, #8
  .endm
  .macro by_parts
  movs r4, #0
  lsrs r2, #24
  and r3, r2, #0x80
  and r2, r2, #0x7f
  orrs r2, r3
  cmp r0, r0
  it ne
  movne r2, #0
  .endm
  look_up look_up_by_shift, by_shift
  look_up look_up_by_field, by_field
  look_up look_up_by_parts, by_parts

entry descend /* for ever, 16 bytes a call */
  push {r4, r5, r6, lr}
  bl descend

entry tour, 32 /* of three places, each in a granule of the MPU to itself */
  bl called
  ldr r2, =pointed_at
  blx r2
  b 1f
  .ltorg
entry called, 32
  adds r0, #1
  bx lr
entry pointed_at, 32
  adds r0, #1
  bx lr
  .balign 32
  .skip 28
1:
  adds r0, #1
  adds r0, #1
entry fallen_into
  b tour

/* r4 is its own 256 bytes, and r5 the other task's, to which it tries to write at every 256th of the turns in r6. */
entry task, 32
  bl work
  adds r6, #1
  lsls r0, r6, #24
  bne task
  str r6, [r5, #4]
  cmp r6, #20480
  bne task
  bkpt
work:
  push {r4, lr}
  ldr r0, [r4]
  adds r0, #1
  str r0, [r4]
  pop {r4, pc}

entry skip_store /* and counts it at 0x20000004 */
  mrs r0, psp
  ldr r1, [r0, #24]
  adds r1, #2
  str r1, [r0, #24]
  mov r0, #0x20000000
  ldr r1, [r0, #4]
  adds r1, #1
  str r1, [r0, #4]
  bx lr

entry switch_task /* with the one whose stack pointer is at 0x20000000, and moves region 1 to its memory */
  mrs r0, psp
  stmdb r0!, {r4, r5, r6}
  mov r1, #0x20000000
  ldr r2, [r1]
  str r0, [r1]
  ldmia r2!, {r4, r5, r6}
  msr psp, r2
  ldr r1, =0xe000ed9c
  orr r0, r4, #0x11
  str r0, [r1]
  bx lr
  .ltorg

entry rewrite /* the constant that add_constant adds, to 1, 2 and 3, and calls it 300 times with each */
  ldr r2, =add_constant
  subs r1, r2, #1
  movs r3, #1
1:
  strb r3, [r1]
  mov r4, #300
2:
  blx r2
  subs r4, #1
  bne 2b
  adds r3, #1
  cmp r3, #4
  bne 1b
  bkpt
  .ltorg

  .section .ram, "ax"
entry add_constant
  adds r0, #0
  bx lr
