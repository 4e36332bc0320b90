/* Wakes from STOP once a period, and works for a set number of cycles with PD12 high. */
#include "sw/drivers/stm32f4/clocks.h"
#include "sw/drivers/stm32f4/power.h"
#include "sw/drivers/stm32f4/rtc.h"
#include "sw/runtime/semihosting.h"

#define RTC_CR REG32(0x40002808)
#define RTC_ISR REG32(0x4000280C)
#define RTC_ALRMBR REG32(0x40002820)
#define GPIOD_MODER REG32(0x40020C00)
#define GPIOD_ODR REG32(0x40020C14)
#define ADC1_SR REG32(0x40012000)
#define ADC1_CR2 REG32(0x40012008)
#define ADC1_SMPR1 REG32(0x4001200C)
#define ADC1_SQR3 REG32(0x40012034)
#define ADC1_DR REG32(0x4001204C)
#define ADC_CCR REG32(0x40012304)
#define SYST_CSR REG32(0xE000E010)
#define SYST_RVR REG32(0xE000E014)
#define SYST_CVR REG32(0xE000E018)
#define ICSR REG32(0xE000ED04)

#define PARAMETER __attribute__((section(".data"))) volatile uint32_t
PARAMETER period_ms = 1000;
PARAMETER wakes = 0;         /* it exits after this many; zero for never */
PARAMETER loops = 0;         /* of three cycles each */
PARAMETER pulse_us = 0;      /* asleep with PD12 high, up to a second */
PARAMETER daily_pulses = 0;  /* so many more of them, once a day */
PARAMETER slow_under_mv = 0; /* under this supply, the period is four times as long */
PARAMETER alarm_b = 0;       /* RTC_ALRMBR: if not zero, the daily pulses come only when that alarm has rung */

static void spin(uint32_t count) { __asm__ volatile(".balign 4\n1: subs %0, #1\nbne 1b" : "+l"(count) : : "cc"); }

static void pulse(void) {
  clock_enable(&RCC_AHB1ENR, RCC_AHB1_GPIO('D'));
  GPIOD_MODER = BIT(24);
  GPIOD_ODR = BIT(12);
  SYST_RVR = pulse_us * 16;
  SYST_CVR = 0;
  SYST_CSR = 7;
  while ((SYST_CSR & BIT(16)) == 0) power_down(POWER_SLEEP);
  SYST_CSR = 0;
  ICSR = BIT(25);
  GPIOD_ODR = 0;
  clock_disable(&RCC_AHB1ENR, RCC_AHB1_GPIO('D'));
}

/* From the internal reference of 1.21 V, on channel 17. */
static uint32_t supply_mv(void) {
  clock_enable(&RCC_APB2ENR, BIT(8));
  ADC_CCR = BIT(23);
  ADC1_SMPR1 = 4U << 21;
  ADC1_SQR3 = 17;
  ADC1_CR2 = BIT(0);
  spin(60);
  ADC1_CR2 = BIT(0) | BIT(30);
  while ((ADC1_SR & BIT(1)) == 0) continue;
  const uint32_t code = ADC1_DR;
  ADC1_CR2 = 0;
  ADC_CCR = 0;
  clock_disable(&RCC_APB2ENR, BIT(8));
  return 1210 * 4095 / code;
}

static bool alarm_b_rang(void) {
  if ((RTC_ISR & BIT(9)) == 0) return false;
  RTC_ISR = 0x7F20 & ~BIT(9);
  return true;
}

int main(void) {
  power_init();
  rtc_start_crystal();
  rtc_start();
  rtc_attach();
  if (alarm_b != 0) {
    RTC_ALRMBR = alarm_b;
    RTC_CR |= BIT(9);
  }
  uint32_t due_ms = 0;
  uint32_t today_ms = 0;
  for (uint32_t wake = 0; wakes == 0 || wake < wakes; ++wake) {
    const uint32_t step_ms = slow_under_mv != 0 && supply_mv() < slow_under_mv ? 4 * period_ms : period_ms;
    due_ms = (due_ms + step_ms) % RTC_WEEK_MS;
    rtc_alarm_start(due_ms);
    while (!rtc_alarm_expired()) power_down(POWER_STOP);
    rtc_alarm_stop();

    if (loops != 0) spin(loops);
    today_ms += step_ms;
    const bool job_due = alarm_b != 0 ? alarm_b_rang() : today_ms >= RTC_WEEK_MS / 7;
    const uint32_t pulses = job_due ? 1 + daily_pulses : 1;
    today_ms %= RTC_WEEK_MS / 7;
    for (uint32_t count = 0; count < pulses && pulse_us != 0; ++count) pulse();
  }
  return 0;
}
