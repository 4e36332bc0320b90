/* An exception every twenty instructions or so. Software pends them, so every simulator takes as many. */
#include "sw/runtime/cortex_m.h"
#include "sw/runtime/startup.h"
#include "tests/bench/workload.h"

#ifdef ON_CC13X0
#include "sw/runtime/cc13x0.h"
#define HANDLER SWEV0_IRQHandler
#define NUMBER SWEV0_IRQn
#else
#include "sw/runtime/stm32f407.h"
#define HANDLER EXTI0_IRQHandler
#define NUMBER EXTI0_IRQn
#endif

static volatile uint32_t sum;

void HANDLER(void) {
  sum = 33 * sum + 1;
  SCB_ICSR = BIT(28);
}

void PendSV_Handler(void) { sum ^= sum >> 7; }

uint32_t run(void) {
  nvic_enable(NUMBER);
  for (unsigned round = 0; round < 500000; ++round) {
    nvic_set_pending(NUMBER);
    dsb();
    isb();
    for (unsigned i = 0; i < 4; ++i) sum += round;
  }
  return sum;
}
