// What every STM32's blocks plug into: the bus, the gates, the pads and the interrupts. A family derives from it, and
// adds its clock tree, its power modes and its own kinds of peripheral.
#pragma once

#include <deque>
#include <map>

#include "models/bus/memory.h"
#include "models/bus/router.h"
#include "models/bus/unmodelled.h"
#include "models/chips/stm32/layout.h"
#include "models/ip/stm32/exti.h"
#include "models/ip/stm32/gates.h"
#include "models/ip/stm32/gpio.h"
#include "models/ip/stm32/interrupts.h"
#include "models/ip/stm32/spi_master.h"
#include "models/ip/stm32/tim.h"
#include "models/ip/stm32/usart.h"
#include "models/kernel/nearest.h"
#include "models/ports/i2c.h"

namespace motevp::stm32 {

struct Frame : Pinned {
  struct I2cLines {
    I2cBus* bus;
    Function* scl;
    Function* sda;
  };

  // `sleeps` names the meter's states after "run", the lightest first.
  Frame(Node& own_node, Processor& own_cpu, Rail& own_rail, const Part& part, const Layout& own_layout,
        const std::vector<std::string>& sleeps);
  virtual ~Frame() = default;

  void map(uint32_t base, BusTarget& target, uint32_t size = 0x400) { bus.map(base, size, target.socket); }
  void map_loadable(uint32_t base, Memory& memory);  // one that a firmware file may fill
  bool load(uint32_t address, const uint8_t* bytes, size_t size);
  Gate& gate_of(std::string_view name) { return gates[lower_case(name)]; }
  void connect(Signal<bool>& line, unsigned number, const std::string& source) {
    interrupts.connect(line, number, interrupts.source(source));
  }

  Usart::Pins pins_for(const UsartPlace& place);
  // Maps a USART, an I2C or an SPI, and offers its requests to the DMA controllers.
  template <typename Place, typename Link>
  void map_link(const Place& place, Link& link) {
    map(place.base, link);
    requests[std::string(place.name) + "_TX"] = &link.tx_request;
    requests[std::string(place.name) + "_RX"] = &link.rx_request;
  }
  // `own` is what its constructor takes after the pins.
  template <typename Master, typename... Own>
  Master& add_i2c(const I2cPlace& place, std::deque<Master>& masters, Own&... own) {
    Function& scl = pads.function(I2cPlace::kFunction, place.scl);
    Function& sda = pads.function(I2cPlace::kFunction, place.sda);
    Master& master = masters.emplace_back(place.name, node, gate_of(place.name), scl, sda, own...);
    map_link(place, master);
    connect(master.irq, place.event_irq, place.name);
    connect(master.error_irq.changed, place.event_irq + 1, place.name);
    i2c_buses[lower_case(place.name)] = {&master.bus, &scl, &sda};
    return master;
  }
  template <typename Master>
  void add_spi(const SpiPlace& place, std::deque<Master>& masters) {
    const auto pins = [&](const char* names) -> Function& { return pads.function(place.function, names); };
    Master& master =
        masters.emplace_back(place.name, node, gate_of(place.name),
                             SpiMaster::Pins{pins(place.sck), pins(place.miso), pins(place.mosi), pins(place.nss)});
    map_link(place, master);
    connect(master.irq, place.irq, place.name);
    spi_buses[lower_case(place.name)] = &master.bus;
  }
  void add_ports(uint32_t base, const Gpio::Design& design);
  void add_timers(bool extended);  // as in Tim::Design
  void add_unmodelled();
  void wire_exti(Exti& exti);
  void end_wiring() {
    requests.clear();
    triggers.clear();
  }

  // A cell of a DMA controller's table lists requests as "TIM2_UP+TIM2_CH3".
  std::vector<DmaRequest*> requests_in(const std::string& cell) const;
  // Calls `pass(choice, level)` for each change of a trigger in the list, which may have "EXTI11" for such a line's
  // pin.
  void follow_triggers(const char* names, const std::function<void(unsigned, bool)>& pass);
  // Once every load is there. `known` explains those of the family's own that firmware may leave on.
  void watch_drains(const std::function<std::string(const std::string&)>& fix_of_clock,
                    const std::vector<Drains::Explanation>& known);

  Node& node;
  Processor& cpu;
  Rail& rail;
  Rail* battery;
  const Layout& layout;
  Meter meter;
  Router bus{"bus"};
  Interrupts interrupts;
  Gates gates;
  Drains drains;
  Nets nets;
  Pads pads;
  // For the registers that a system reset spares, or that see to it themselves.
  Gate own_reset_gate;
  Gate backup_domain;

  std::map<unsigned, Gpio> ports;
  std::map<std::string, Tim> timers;
  std::vector<const Load*> clock_loads;
  // By the names that the tables use. The first two last only until end_wiring().
  std::map<std::string, DmaRequest*> requests;
  std::map<std::string, Level*> triggers;
  std::map<std::string, I2cLines> i2c_buses;
  std::map<std::string, SpiBus*> spi_buses;

 private:
  void add(const TimPlace& place, bool extended);

  std::vector<std::pair<uint32_t, Memory*>> loadable_;
  Unmodelled unmodelled_{"unmodelled", node, bus};
};

}  // namespace motevp::stm32
