#include "models/chips/stm32f4/chip.h"

#include "models/chips/stm32f4/adc.h"
#include "models/chips/stm32f4/dma.h"
#include "models/chips/stm32f4/fsmc.h"
#include "models/chips/stm32f4/i2c_master.h"
#include "models/chips/stm32f4/system.h"
#include "models/chips/stm32f4/usart.h"
#include "models/ip/stm32/arithmetic.h"
#include "models/ip/stm32/watchdogs.h"
#include "models/ip/stm32/words.h"

namespace motevp {
namespace stm32 {
namespace {

constexpr uint32_t kFsmcWindow = 0x6000'0000;

// By EXTSEL and by JEXTSEL, RM0090 §13.6.
constexpr std::array<const char*, 2> kAdcTriggers = {
    "TIM1_CH1 TIM1_CH2 TIM1_CH3 TIM2_CH2 TIM2_CH3 TIM2_CH4 TIM2 TIM3_CH1 TIM3 TIM4_CH4 TIM5_CH1 TIM5_CH2 TIM5_CH3 "
    "TIM8_CH1 TIM8 EXTI11",
    "TIM1_CH4 TIM1 TIM2_CH1 TIM2 TIM3_CH2 TIM3_CH4 TIM4_CH1 TIM4_CH2 TIM4_CH3 TIM4 TIM5_CH4 TIM5 TIM8_CH2 TIM8_CH3 "
    "TIM8_CH4 EXTI15"};

struct WholeF4 final : System {
  WholeF4(Node& own_node, Processor& own_cpu, Rail& own_rail, const Part& part, Crystals crystals,
          const F4Design& own_design)
      : System(own_node, own_cpu, own_rail, part, crystals, own_design),
        crc("CRC", node, gates["crc"], Crc::Design::kFixed),
        iwdg_gate(node.timeline, Hertz{1}, gates.ungated(kApb1).bus_wait),
        iwdg("IWDG", node, iwdg_gate, rcc.lsi_clock, Iwdg::Design::kPlain),
        wwdg("WWDG", node, gates["wwdg"]),
        adc_gate(node.timeline, Hertz{1}, gates.ungated(kApb2).bus_wait),
        adc_common("ADC", adc_gate, *this, part, design, flash) {
    if (design.has_fsmc) {
      map(0xa000'0000, fsmc.emplace("FSMC", node, gates["fsmc"], pads, part), 0x1000);
      bus.map(kFsmcWindow, Fsmc::kSubBanks * Fsmc::kSubBankSize, fsmc->window);
    }
    map(0x4002'3000, crc);
    if (design.has_rng) {
      map(0x5006'0800, rng.emplace("RNG", node, gates["rng"], rcc.pll48_clock));
      connect(rng->irq, 80, "rng");
    }
    add_watchdogs();
    for (const UsartPlace& place : design.usarts) {
      map_link(place, usarts.emplace_back(place.name, node, gate_of(place.name), pins_for(place)));
      connect(usarts.back().irq, place.irq, place.name);
    }
    for (const I2cPlace& place : design.i2cs) add_i2c(place, i2cs);
    for (const SpiPlace& place : design.spis) add_spi(place, spis);
    add_timers(false);
    // RM0090 §7.2.11: these two can measure the oscillators.
    timers.at("TIM5").offer({3, bits(7, 6), {nullptr, &rcc.lsi_clock, &rcc.lse_clock, nullptr}, &rtc.wakeup});
    timers.at("TIM11").offer({0, bits(1, 0), {nullptr, nullptr, &rcc.divided_hse_clock, nullptr}});
    add_converters(part);
    for (const DmaPlace& place : design.dmas) add_dma(place, part);
    add_unmodelled();
    explain_drains();
    end_wiring();
  }

  void add_watchdogs() {
    map(0x4000'2c00, wwdg);
    map(0x4000'3000, iwdg);
    connect(wwdg.irq, 0, "wwdg");
    wwdg.expired.connect([this, source = interrupts.source("wwdg")] { modes.request_reset(Rcc::kWwdgReset, source); });
    iwdg.expired.connect([this, source = interrupts.source("iwdg")] { modes.request_reset(Rcc::kIwdgReset, source); });
    iwdg.started.connect([this] { rcc.force_lsi(); });
    modes.power_lost.connect([this] { iwdg_gate.reset.emit(); });
    modes.restarted.connect([this] {
      iwdg_gate.reset.emit();
      if (flash.hardware_watchdog()) iwdg.start();
    });
  }

  void add_converters(const Part& part) {
    map(0x4001'2300, adc_common, 0x100);
    gates["adc1"].reset.connect([this] { adc_gate.reset.emit(); });
    for (const AdcPlace& place : design.adcs) {
      std::array<Pin*, Adc::kPins> pins{};
      size_t count = 0;
      for (const std::string& name : words_of(place.pins)) pins.at(count++) = &pads.find(name)->pin;
      Adc& adc =
          adcs.emplace_back(place.name, node, gate_of(place.name), adc_common, meter, rail, part, pins, adcs.empty());
      map(place.base, adc, 0x100);
      connect(adc.irq, place.irq, place.name);
      requests[place.name] = &adc.request;
      modes.stopped.connect([&adc] { adc.warn_if_on(); });
    }
    for (const Adc::Group group : {Adc::kRegular, Adc::kInjected}) {
      follow_triggers(kAdcTriggers[group], [this, group](unsigned source, bool level) {
        for (Adc& adc : adcs) adc.trigger(group, source, level);
      });
    }
  }

  void add_dma(const DmaPlace& place, const Part& part) {
    Dma& dma = dmas.emplace_back(place.name, node, gate_of(place.name), part, place.reaches_matrix);
    map(place.base, dma);
    dma.master.bind(bus.initiators);
    for (unsigned stream = 0; stream < Dma::kStreams; ++stream) {
      connect(dma.stream_irq(stream), place.irqs[stream], place.name);
    }
    for (unsigned channel = 0; channel < place.channels.size(); ++channel) {
      unsigned stream = 0;
      for (const std::string& cell : words_of(place.channels[channel])) {
        for (DmaRequest* request : requests_in(cell)) dma.connect(stream, channel, *request);
        ++stream;
      }
    }
  }

  std::optional<Fsmc> fsmc;
  Crc crc;
  std::optional<Rng> rng;
  Gate iwdg_gate;  // standby does not reset it
  Iwdg iwdg;
  Wwdg wwdg;
  Gate adc_gate;
  AdcCommon adc_common;
  std::deque<ClassicUsart> usarts;
  std::deque<I2cMaster> i2cs;
  std::deque<SpiMaster> spis;
  std::deque<Adc> adcs;
  std::deque<Dma> dmas;
};

}  // namespace
}  // namespace stm32

ChipKind Stm32f4::description(const stm32::F4Design& design) {
  using stm32::Fsmc;
  ChipKind kind = design.describe();
  kind.crystals = {{"hse", "1 MHz", "50 MHz", {"PH0", "PH1"}}, {"lse", "1 kHz", "1 MHz", {"PC14", "PC15"}}};
  if (design.has_fsmc) kind.external_bus = {stm32::kFsmcWindow, Fsmc::kSubBankSize, Fsmc::kSubBanks, "PD4"};  // NOE
  kind.make = [&design](const char* name, ChipSetup& setup) { return make<Stm32f4>(name, setup, design); };
  return kind;
}

Stm32f4::Stm32f4(const sc_core::sc_module_name& name, Node& node, Processor& cpu, Rail& rail, const Part& part,
                 Crystals crystals, const stm32::F4Design& design)
    : Stm32(name) {
  frame_ = std::make_unique<stm32::WholeF4>(node, cpu, rail, part, crystals, design);
}

void Stm32f4::map_external(unsigned bank, tlm::tlm_target_socket<>& target) {
  std::optional<stm32::Fsmc>& fsmc = static_cast<stm32::WholeF4&>(*frame_).fsmc;
  fsmc ? fsmc->attach(bank - 1, target) : Stm32::map_external(bank, target);
}

}  // namespace motevp
