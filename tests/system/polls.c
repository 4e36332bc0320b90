/* Waits for a timer's flags, its count and its output pin, and for a UART, in seeded settings. It prints a digest of
 * the cycles at which the waits ended, which must not depend on whether their turns were executed or counted. */
#include "sw/runtime/cortex_m.h"
#include "sw/runtime/semihosting.h"

#define DEMCR REG32(0xE000EDFC)
#define DWT_CTRL REG32(0xE0001000)
#define DWT_CYCCNT REG32(0xE0001004)
#define FLASH_ACR REG32(0x40023C00)
#define RCC_CFGR REG32(0x40023808)
#define RCC_AHB1ENR REG32(0x40023830)
#define RCC_APB1ENR REG32(0x40023840)
#define GPIOD_MODER REG32(0x40020C00)
#define GPIOD_IDR REG32(0x40020C10)
#define GPIOD_AFRH REG32(0x40020C24)
#define USART3_SR REG32(0x40004800)
#define USART3_SR_BYTE (*(volatile uint8_t*)0x40004800)
#define USART3_DR REG32(0x40004804)
#define USART3_BRR REG32(0x40004808)
#define USART3_CR1 REG32(0x4000480C)
#define TIM4_CR1 REG32(0x40000800)
#define TIM4_SR REG32(0x40000810)
#define TIM4_EGR REG32(0x40000814)
#define TIM4_CCMR1 REG32(0x40000818)
#define TIM4_CCER REG32(0x40000820)
#define TIM4_CNT REG32(0x40000824)
#define TIM4_PSC REG32(0x40000828)
#define TIM4_ARR REG32(0x4000082C)
#define TIM4_CCR1 REG32(0x40000834)

static uint32_t state = 1, digest;
static volatile uint32_t ticks;

void SysTick_Handler(void) { ticks = ticks + 1; }

static uint32_t below(uint32_t limit) {
  state = state * 1664525 + 1013904223;
  return (state >> 8) % limit;
}

static void stamp(void) { digest = digest * 31 + DWT_CYCCNT; }

static void start_timer(bool drives_pin) {
  static const uint32_t kDirections[] = {0, BIT(4), 3U << 5}; /* up, down, and both */
  TIM4_CR1 = 0;
  TIM4_CR1 = kDirections[below(3)];
  TIM4_PSC = 40 + below(400);
  TIM4_ARR = 8 + below(8);
  TIM4_CCR1 = 2 + below(4);
  TIM4_CCER = drives_pin ? 1 : 0;
  TIM4_EGR = 1;
  TIM4_SR = 0;
  TIM4_CR1 |= 1;
}

static void wait_for_timer(void) {
  start_timer(false);
  while ((TIM4_SR & BIT(1)) == 0) nop();
  stamp();
  while ((TIM4_SR & BIT(0)) == 0) nop();
  stamp();
  while (TIM4_CNT != 3) nop();
  stamp();
}

static void wait_for_pin(void) {
  start_timer(true);
  while ((GPIOD_IDR & BIT(12)) == 0) nop();
  stamp();
  while ((GPIOD_IDR & BIT(12)) != 0) nop();
  stamp();
}

static void wait_for_uart(void) {
  USART3_BRR = 30 + below(200);
  for (unsigned count = 0; count < 4; ++count) {
    while ((USART3_SR_BYTE & BIT(7)) == 0) nop();
    USART3_DR = count;
    stamp();
  }
  TIM4_SR = 0;
  const uint32_t began = ticks;
  while ((USART3_SR & BIT(6)) == 0 && (TIM4_SR & BIT(0)) == 0 && ticks == began) nop();
  stamp();
  while ((USART3_SR & BIT(6)) == 0) nop();
  stamp();
}

int main(void) {
  DEMCR |= BIT(24);
  DWT_CTRL = 1;
  RCC_AHB1ENR |= BIT(3);
  RCC_APB1ENR |= BIT(2) | BIT(18);
  GPIOD_AFRH = 7 | 2U << 16; /* USART3 on PD8, TIM4 on PD12 */
  GPIOD_MODER = 2U << 16 | 2U << 24;
  TIM4_CCMR1 = 6U << 4;
  USART3_CR1 = BIT(13) | BIT(3);
  SYST_RVR = 9973;
  SYST_CSR = SYST_CSR_ENABLE | SYST_CSR_TICKINT | SYST_CSR_CLKSOURCE;

  for (unsigned round = 0; round < 200; ++round) {
    FLASH_ACR = below(6) | below(8) << 8; /* wait states, prefetch and caches */
    RCC_CFGR = (3 + below(3)) << 10;      /* APB1 */
    wait_for_timer();
    wait_for_pin();
    wait_for_uart();
  }
  semihost_print_hex(digest);
  return 0;
}
