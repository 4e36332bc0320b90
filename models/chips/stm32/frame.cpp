#include "models/chips/stm32/frame.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/ip/load_results.h"
#include "models/ip/stm32/words.h"

namespace motevp::stm32 {
namespace {

std::vector<std::string> states_with(std::vector<std::string> sleeps) {
  sleeps.insert(sleeps.begin(), "run");
  return sleeps;
}

}  // namespace

Frame::Frame(Node& own_node, Processor& own_cpu, Rail& own_rail, const Part& part, const Layout& own_layout,
             const std::vector<std::string>& sleeps)
    : node(own_node),
      cpu(own_cpu),
      rail(own_rail),
      battery(&rail),
      layout(own_layout),
      meter(node, "mcu", with_off_state(rail, states_with(sleeps))),
      interrupts(node, cpu, sleeps),
      gates(node.timeline, meter, rail, part, layout.gates),
      drains(node, meter, rail),
      nets(node, meter, rail, part, drains, "make them analogue, or give them a pull"),
      pads(nets, part, {layout.packages.front().pins, layout.usb_id_pins}),
      own_reset_gate(node.timeline, Hertz{1}, gates.ungated(kAhb1).bus_wait),
      backup_domain(node.timeline, Hertz{1}, gates.ungated(kApb1).bus_wait) {
  rail.require(part.name, part.voltage("supply.minimum"), part.voltage("supply.maximum"));
  cpu.bus().bind(bus.initiators);
  gates.for_each_load([this](const Load& load) { clock_loads.push_back(&load); });
  node.reporting.connect([this](Results& results) {
    report_loads(meter, clock_loads, results["mcu"]);
    interrupts.report(results["mcu"]);
  });
}

void Frame::map_loadable(uint32_t base, Memory& memory) {
  map(base, memory, static_cast<uint32_t>(memory.size()));
  loadable_.emplace_back(base, &memory);
  if (base == kFlashBase) loadable_.emplace_back(0, &memory);
}

// Two memories that adjoin are one to a linker script.
bool Frame::load(uint32_t address, const uint8_t* bytes, size_t size) {
  for (const auto& [base, memory] : loadable_) {
    if (address < base || address - base >= memory->size()) continue;
    const size_t here = std::min(size, memory->size() - (address - base));
    if (here < size && !load(address + static_cast<uint32_t>(here), bytes + here, size - here)) return false;
    std::copy_n(bytes, here, memory->data() + (address - base));
    memory->contents_changed();
    return true;
  }
  return false;
}

Usart::Pins Frame::pins_for(const UsartPlace& place) {
  const auto pins = [&](const char* names) -> Function& { return pads.function(place.function, names); };
  return {pins(place.tx), pins(place.rx), pins(place.cts), pins(place.rts)};
}

void Frame::add_ports(uint32_t base, const Gpio::Design& design) {
  for (unsigned port = 0; port < Pads::kPorts; ++port) {
    if (pads.present(port) == 0) continue;
    const std::string name = std::string("GPIO") + static_cast<char>('A' + port);
    map(base + 0x400 * port,
        ports.try_emplace(port, name.c_str(), node, gate_of(name), pads, port, design).first->second);
  }
}

void Frame::add(const TimPlace& place, bool extended) {
  Tim::Design design;
  design.wide = place.kind == TimPlace::kWide;
  design.advanced = place.kind == TimPlace::kAdvanced;
  design.complementary = design.advanced || place.kind == TimPlace::kComplementary;
  design.extended = extended;
  for (const char* names : place.pins) {
    if (names != nullptr) design.pins[design.channels++] = &pads.function(place.function, names);
  }
  for (size_t index = 0; index < place.inverted_pins.size() && place.inverted_pins[index] != nullptr; ++index) {
    design.inverted_pins[index] = &pads.function(place.function, place.inverted_pins[index]);
  }
  const std::string name = place.name;
  Tim& tim = timers.try_emplace(name, place.name, node, gate_of(name), design).first->second;
  map(place.base, tim);
  connect(tim.irq, place.irq, name);
  if (design.advanced) {
    connect(tim.trigger_irq.changed, place.irq + 1, name);
    connect(tim.capture_irq.changed, place.irq + 2, name);
  }
  requests[name + "_UP"] = &tim.update_request;
  requests[name + "_TRIG"] = &tim.trigger_request;
  triggers[name] = &tim.trigger_out;
  triggers[name + "_TRGO2"] = &tim.second_trigger_out;
  for (unsigned index = 0; index < design.channels; ++index) {
    requests[fmt::format("{}_CH{}", name, index + 1)] = &tim.channels[index].request;
    triggers[fmt::format("{}_CH{}", name, index + 1)] = &tim.channels[index].reference;
  }
}

void Frame::add_timers(bool extended) {
  for (const TimPlace& place : layout.timers) add(place, extended);
  for (const TimPlace& place : layout.timers) {
    unsigned input = 0;
    for (const std::string& master : words_of(place.masters)) {
      if (triggers.count(master) != 0) timers.at(place.name).listen_to(input, *triggers[master]);
      ++input;
    }
  }
}

void Frame::add_unmodelled() {
  for (const auto& [name, base, size] : layout.unmodelled) unmodelled_.add(name, base, size);
}

void Frame::wire_exti(Exti& exti) {
  std::array<Interrupts::Source, Exti::kMostLines> sources{};
  const auto wire = [&](unsigned line, unsigned irq, const std::string& name) {
    sources[line] = interrupts.source(name);
    interrupts.connect(exti.requests[line].changed, irq, sources[line]);
  };
  for (unsigned line = 0; line < 16; ++line)
    wire(line, line < 5 ? 6 + line : line < 10 ? 23 : 40, "exti" + std::to_string(line));
  for (const auto& [line, irq, name] : layout.exti_lines) wire(line, irq, name);
  exti.event.connect([this, sources](unsigned line) { interrupts.send_event(sources[line]); });
  pads.edge.connect([&exti](unsigned line, bool level) { exti.edge(line, level); });
  pads.line_has_trigger = [&exti](unsigned line) { return exti.has_trigger(line); };
}

std::vector<DmaRequest*> Frame::requests_in(const std::string& cell) const {
  std::vector<DmaRequest*> found;
  for (const std::string& name : words_of(cell, '+')) {
    if (requests.count(name) != 0) found.push_back(requests.at(name));
  }
  return found;
}

void Frame::follow_triggers(const char* names, const std::function<void(unsigned, bool)>& pass) {
  unsigned choice = 0;
  for (const std::string& name : words_of(names)) {
    if (name.compare(0, 4, "EXTI") == 0) {
      pads.edge.connect([pass, choice, own = std::stoul(name.substr(4))](unsigned line, bool level) {
        if (line == own) pass(choice, level);
      });
    } else if (triggers.count(name) != 0) {
      triggers[name]->changed.connect([pass, choice](bool level) { pass(choice, level); });
    }
    ++choice;
  }
}

void Frame::watch_drains(const std::function<std::string(const std::string&)>& fix_of_clock,
                         const std::vector<Drains::Explanation>& known) {
  for (const Load* load : clock_loads) drains.watch_clock(*load, fix_of_clock(load->name()));
  for (const Load* load : meter.loads()) {
    for (const Drains::Explanation& each : known) {
      if (each.name == load->name()) drains.watch(*load, [each] { return each; });
    }
  }
}

}  // namespace motevp::stm32
