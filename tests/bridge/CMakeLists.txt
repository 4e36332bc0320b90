motevp_firmware(bridge_programs SOURCES programs.S LINKER_SCRIPT ../cpu/firmware/snippets.ld)
motevp_stm32_firmware(bridge_mapped SOURCES mapped.c)
motevp_cc13x0_firmware(bridge_mapped_cc13x0 SOURCES mapped.c)

add_library(bridge_probe MODULE probe.cpp)
target_include_directories(bridge_probe PRIVATE ${PROJECT_SOURCE_DIR}/platform/boards/accelerator/include)
target_link_libraries(bridge_probe PRIVATE PkgConfig::SystemC)

add_executable(default_resolution default_resolution.cpp)
motevp_configure(default_resolution)
target_link_libraries(default_resolution PRIVATE motevp::kernel)

motevp_test(bridge SOURCES bare_node.cpp device_test.cpp direct_register_test.cpp kernel_test.cpp target_test.cpp
  wires_test.cpp
  LINKS motevp::boards motevp_scenario_run
  NEEDS bridge_probe default_resolution firmware_bridge_mapped firmware_bridge_mapped_cc13x0 firmware_bridge_programs
        motevp)
