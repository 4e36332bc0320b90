#include "models/chips/stm32l4/chip.h"

#include <algorithm>

#include "models/chips/stm32l4/adc.h"
#include "models/chips/stm32l4/dma.h"
#include "models/chips/stm32l4/i2c.h"
#include "models/chips/stm32l4/lptim.h"
#include "models/chips/stm32l4/spi.h"
#include "models/chips/stm32l4/system.h"
#include "models/chips/stm32l4/usart.h"
#include "models/ip/stm32/arithmetic.h"
#include "models/ip/stm32/words.h"

namespace motevp {
namespace stm32::l4 {
namespace {

// By EXTSEL and by JEXTSEL, RM0351 §18.4.18.
constexpr std::array<const char*, 2> kAdcTriggers = {
    "TIM1_CH1 TIM1_CH2 TIM1_CH3 TIM2_CH2 TIM3 TIM4_CH4 EXTI11 TIM8 TIM8_TRGO2 TIM1 TIM1_TRGO2 TIM2 TIM4 TIM6 TIM15 "
    "TIM3_CH4",
    "TIM1 TIM1_CH4 TIM2 TIM2_CH1 TIM3_CH4 TIM4 EXTI15 TIM8_CH4 TIM1_TRGO2 TIM8 TIM8_TRGO2 TIM3_CH3 TIM3 TIM3_CH1 TIM6 "
    "TIM15"};

struct DmaPlace {
  const char* name;
  uint32_t base;
  std::array<unsigned, ChannelDma::kChannels> irqs;
  std::array<const char*, 8> choices;  // by CSELR; each lists the requests of the seven channels (RM0351 §11.3)
};
// clang-format off
constexpr DmaPlace kDmaPlaces[] = {
    {"DMA1", 0x4002'0000, {11, 12, 13, 14, 15, 16, 17},
     {"ADC1 ADC2 ADC3",
      "- SPI1_RX SPI1_TX SPI2_RX SPI2_TX",
      "- USART3_TX USART3_RX USART1_TX USART1_RX USART2_RX USART2_TX",
      "- I2C3_TX I2C3_RX I2C2_TX I2C2_RX I2C1_TX I2C1_RX",
      "TIM2_CH3 TIM2_UP TIM16_CH1+TIM16_UP - TIM2_CH1 TIM16_CH1+TIM16_UP TIM2_CH2+TIM2_CH4",
      "TIM17_CH1+TIM17_UP TIM3_CH3 TIM3_CH4+TIM3_UP TIM7_UP - TIM3_CH1+TIM3_TRIG TIM17_CH1+TIM17_UP",
      "TIM4_CH1 - TIM6_UP TIM4_CH2 TIM4_CH3 - TIM4_UP",
      "- TIM1_CH1 TIM1_CH2 TIM1_CH4+TIM1_TRIG TIM15_CH1+TIM15_UP+TIM15_TRIG TIM1_UP TIM1_CH3"}},
    {"DMA2", 0x4002'0400, {56, 57, 58, 59, 60, 68, 69},
     {"- - ADC1 ADC2 ADC3",
      "",
      "UART5_TX UART5_RX UART4_TX - UART4_RX USART1_TX USART1_RX",
      "SPI3_RX SPI3_TX - TIM6_UP TIM7_UP",
      "- - SPI1_RX SPI1_TX - LPUART1_TX LPUART1_RX",
      "TIM5_CH4+TIM5_TRIG TIM5_CH3+TIM5_UP - TIM5_CH2 TIM5_CH1 I2C1_RX I2C1_TX",
      "",
      "TIM8_CH3+TIM8_UP TIM8_CH4+TIM8_TRIG - - - TIM8_CH1 TIM8_CH2"}},
};
// clang-format on

struct WholeL4 final : System {
  WholeL4(Node& own_node, Processor& own_cpu, Rail& own_rail, const Part& part, Crystals crystals,
          const Design& own_design)
      : System(own_node, own_cpu, own_rail, part, crystals, own_design),
        crc("CRC", node, gates["crc"], Crc::Design::kProgrammable),
        rng("RNG", node, gates["rng"], kernel_of("RNG").clock),
        adc_common("ADC", *this, part, design, kernel_of("ADC").clock, flash) {
    map(0x4002'3000, crc);
    map(0x5006'0800, rng);
    connect(rng.irq, 80, "rng");
    for (const UsartPlace& place : design.usarts) add_usart(place);
    for (const I2cPlace& place : design.i2cs) add_i2c(place, i2cs, kernel_of(place.name).clock);
    for (const SpiPlace& place : design.spis) add_spi(place, spis);
    add_timers(true);
    offer_clocks_to_timers();
    for (const LptimPlace& place : design.lptims) add_lptim(place);
    add_converters(part);
    for (const DmaPlace& place : kDmaPlaces) add_dma(place, part);
    add_unmodelled();
    explain_drains();
    end_wiring();
  }

  KernelClock& kernel_of(const char* name) { return rcc.kernels[lower_case(name)]; }

  void add_usart(const UsartPlace& place) {
    KernelClock& kernel = kernel_of(place.name);
    WakingUsart& usart = usarts.emplace_back(place.name, node, gate_of(place.name), pins_for(place), kernel);
    map_link(place, usart);
    connect_waker(usart, place.irq, kernel, [&usart] { return usart.works_in_stop(); });
  }

  // RM0351 §6.2.18: these can measure the oscillators.
  void offer_clocks_to_timers() {
    timers.at("TIM15").offer({0, bit(0), {nullptr, &rcc.lse_clock}});
    timers.at("TIM16").offer({0, bits(1, 0), {nullptr, &rcc.lsi_clock, &rcc.lse_clock, nullptr}, &rtc.wakeup});
    if (timers.count("TIM17") != 0)
      timers.at("TIM17").offer({0, bits(1, 0), {nullptr, &rcc.msi_clock, &rcc.divided_hse_clock}});
  }

  void add_lptim(const LptimPlace& place) {
    const auto pins = [&](const char* names) -> Function& { return pads.function(place.function, names); };
    KernelClock& kernel = kernel_of(place.name);
    Lptim& lptim =
        lptims.emplace_back(place.name, node, gate_of(place.name),
                            Lptim::Pins{pins(place.input), pins(place.trigger), pins(place.output)}, kernel.clock);
    map(place.base, lptim);
    connect_waker(lptim, place.irq, kernel, [] { return true; });
    modes.mode_changed.connect([this, &lptim, &kernel] { lptim.frozen = modes.mode() > kernel.place.deepest; });
    rtc.alarm_matched.connect([&lptim](unsigned index) {
      for (const bool level : {true, false})
        lptim.trigger(index == 0 ? Lptim::kAlarmATrigger : Lptim::kAlarmBTrigger, level);
    });
  }

  void add_converters(const Part& part) {
    map(0x5004'0300, adc_common, 0x100);
    for (const AdcPlace& place : design.adcs) {
      Adc& adc = adcs.emplace_back(place.name, place, *this, adc_common, part);
      map(place.base, adc, 0x100);
      connect(adc.irq, place.irq, place.name);
      requests[place.name] = &adc.request;
      modes.mode_changed.connect([this, &adc] {
        if (modes.mode() > Mode::kSleep) adc.warn_if_on();
      });
    }
    for (const Adc::Group group : {Adc::kRegular, Adc::kInjected}) {
      follow_triggers(kAdcTriggers[group], [this, group](unsigned source, bool level) {
        for (Adc& adc : adcs) adc.trigger(group, source, level);
      });
    }
  }

  void add_dma(const DmaPlace& place, const Part& part) {
    ChannelDma& dma = dmas.emplace_back(place.name, node, gate_of(place.name), part);
    map(place.base, dma);
    dma.master.bind(bus.initiators);
    for (unsigned channel = 0; channel < ChannelDma::kChannels; ++channel)
      connect(dma.channel_irq(channel), place.irqs[channel], place.name);
    for (unsigned choice = 0; choice < place.choices.size(); ++choice) {
      unsigned channel = 0;
      for (const std::string& cell : words_of(place.choices[choice])) {
        for (DmaRequest* request : requests_in(cell)) dma.connect(channel, choice, *request);
        ++channel;
      }
    }
  }

  Crc crc;
  Rng rng;
  AdcCommon adc_common;
  std::deque<WakingUsart> usarts;
  std::deque<CountingI2c> i2cs;
  std::deque<FifoSpi> spis;
  std::deque<Lptim> lptims;
  std::deque<Adc> adcs;
  std::deque<ChannelDma> dmas;
};

}  // namespace
}  // namespace stm32::l4

ChipKind Stm32l4::description(const stm32::l4::Design& design) {
  ChipKind kind = design.describe();
  const bool has_hse_pins = std::find(kind.pins.begin(), kind.pins.end(), "PH0") != kind.pins.end();
  kind.crystals = {{"hse", "1 MHz", "48 MHz", has_hse_pins ? stm32::pins_of("PH0-1") : stm32::pins_of("PA0")},
                   {"lse", "1 kHz", "1 MHz", stm32::pins_of("PC14-15")}};
  kind.make = [&design](const char* name, ChipSetup& setup) { return make<Stm32l4>(name, setup, design); };
  return kind;
}

Stm32l4::Stm32l4(const sc_core::sc_module_name& name, Node& node, Processor& cpu, Rail& rail, const Part& part,
                 Crystals crystals, const stm32::l4::Design& design)
    : Stm32(name) {
  frame_ = std::make_unique<stm32::l4::WholeL4>(node, cpu, rail, part, crystals, design);
}

}  // namespace motevp
