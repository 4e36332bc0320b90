/* Wakes each second, runs about 20,000 instructions, and polls 32 bytes out of a UART. */
#include "sw/runtime/cortex_m.h"
#include "sw/runtime/startup.h"
#include "tests/bench/workload.h"

#define RCC_AHB1ENR REG32(0x40023830)
#define RCC_APB1ENR REG32(0x40023840)
#define GPIOB_MODER REG32(0x40020400)
#define GPIOB_AFRH REG32(0x40020424)
#define USART3_SR REG32(0x40004800)
#define USART3_DR REG32(0x40004804)
#define USART3_BRR REG32(0x40004808)
#define USART3_CR1 REG32(0x4000480C)

static volatile bool ticked;

void SysTick_Handler(void) { ticked = true; }

uint32_t run(void) {
  RCC_AHB1ENR |= BIT(1);
  RCC_APB1ENR |= BIT(18);
  GPIOB_AFRH = 7U << 8;
  GPIOB_MODER |= 2U << 20;
  USART3_BRR = 139; /* 115200 baud */
  USART3_CR1 = BIT(13) | BIT(3);
  SYST_RVR = 2000000 - 1;
  SYST_CSR = SYST_CSR_ENABLE | SYST_CSR_TICKINT;

  uint32_t state = 1;
  for (unsigned second = 0; second < 20000; ++second) {
    sleep_until(&ticked);
    ticked = false;
    for (unsigned i = 0; i < 2222; ++i) {
      state ^= state << 13;
      state ^= state >> 17;
      state ^= state << 5;
      text[i % 32] = (uint8_t)state;
    }
    for (unsigned i = 0; i < 32; ++i) {
      while ((USART3_SR & BIT(7)) == 0) nop();
      USART3_DR = text[i];
    }
  }
  return state;
}
