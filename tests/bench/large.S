/* A large footprint: 2000 different functions, about 200 KB, called one after another. */
  .syntax unified
  .thumb
  .text

#ifdef ON_CC13X0 /* half as many fill its flash */
#define FUNCTIONS 1000
#else
#define FUNCTIONS 2000
#endif

  .set seed, 1
  .macro piece
  .set seed, (seed * 1103515245 + 12345) & 0x7fffffff
  .set choice, (seed >> 16) % 6
  .if choice == 0
  eor r0, r0, r1, ror #(seed >> 8) % 31 + 1
  adds r1, #(seed >> 20) & 255
  .elseif choice == 1
  ldr r2, [r4, #(seed >> 8) & 124]
  adds r0, r2
  .elseif choice == 2
  str r0, [r4, #(seed >> 8) & 124]
  add r1, r1, r0, lsl #2
  .elseif choice == 3
  cmp r5, #(seed >> 8) & 255
  blo 2f
  subs r0, r1
2:
  .elseif choice == 4
  ubfx r2, r0, #(seed >> 8) % 24, #7
  ldrb r2, [r4, r2]
  eors r1, r2
  .else
  mla r0, r1, r5, r0
  .endif
  .endm

  .global run
  .thumb_func
run:
  push {r4, r5, r6, lr}
  ldr r4, =text
  movs r0, #1
  movs r1, #2
  movw r5, #4000
  b again
  .ltorg
again:
  .rept FUNCTIONS
  bl 1f
  b 3f
1:
  push {r4, lr}
  .rept 16
  piece
  .endr
  pop {r4, pc}
3:
  .endr
  subs r5, #1
  bne again
  pop {r4, r5, r6, pc}
