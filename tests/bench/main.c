#include "sw/runtime/cortex_m.h"
#include "sw/runtime/semihosting.h"
#include "tests/bench/workload.h"

/* bench.py sets this for motevp alone: the others have no clock tree to wait for, and no cache. */
__attribute__((section(".data"))) volatile uint32_t full_speed;

#ifdef ON_CC13X0
#define VIMS_CTL REG32(0x40034004)

static void speed_up(void) { VIMS_CTL = 1 | BIT(2); /* the cache, with prefetch of its tags */ }
#else
#define RCC_CR REG32(0x40023800)
#define RCC_PLLCFGR REG32(0x40023804)
#define RCC_CFGR REG32(0x40023808)
#define FLASH_ACR REG32(0x40023C00)

static void speed_up(void) {
  RCC_PLLCFGR = 16 | 336U << 6 | 7U << 24; /* 168 MHz, from the 16 MHz HSI */
  RCC_CR |= BIT(24);
  while ((RCC_CR & BIT(25)) == 0) nop();
  FLASH_ACR = 5 | BIT(8) | BIT(9) | BIT(10); /* five wait states, prefetch and both caches */
  RCC_CFGR = 2 | 5U << 10 | 4U << 13;
}
#endif

int main(void) {
  if (full_speed != 0) speed_up();
  semihost_print_hex(run());
  return 0;
}
