motevp_library(base
  SOURCES clock.cpp meter.cpp node.cpp part.cpp rail.cpp results.cpp timeline.cpp unit.cpp
  SYSTEMC_SOURCES bus_target.cpp kernel.cpp memory.cpp peripheral.cpp router.cpp unmodelled.cpp
  LINKS fmt::fmt PkgConfig::SystemC)
