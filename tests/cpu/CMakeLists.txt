pkg_check_modules(Unicorn REQUIRED IMPORTED_TARGET unicorn)

motevp_firmware(cpu_timing SOURCES firmware/timing.S LINKER_SCRIPT firmware/snippets.ld)
motevp_firmware(cpu_silicon SOURCES firmware/silicon.S LINKER_SCRIPT firmware/snippets.ld)
motevp_firmware(cpu_snippets SOURCES firmware/snippets.S LINKER_SCRIPT firmware/snippets.ld)
motevp_firmware(cpu_hot SOURCES firmware/hot.S LINKER_SCRIPT firmware/snippets.ld)
motevp_firmware(cpu_twins SOURCES firmware/twins.S LINKER_SCRIPT firmware/snippets.ld)
motevp_stm32_firmware(cpu_cases
  SOURCES firmware/cases.c firmware/exception_cases.c firmware/fault_cases.c firmware/timed_cases.c
  OPTIONS -mfloat-abi=hard -mfpu=fpv4-sp-d16)
# The library is the Cortex-M3's, so that only the case for it has a DSP instruction.
motevp_stm32_firmware(cpu_endings SOURCES firmware/endings.c CPU cortex-m3 LINK_OPTIONS --specs=rdimon.specs)

motevp_test(cpu
  SOURCES core_test.cpp effort_test.cpp firmware_test.cpp parts_test.cpp random_program.cpp random_test.cpp rig.cpp
          sharing_test.cpp timing_test.cpp translator_test.cpp waiting_test.cpp
  LINKS motevp::cpu PkgConfig::Unicorn
  NEEDS motevp firmware_cpu_cases firmware_cpu_endings firmware_cpu_hot firmware_cpu_silicon
        firmware_cpu_snippets firmware_cpu_timing firmware_cpu_twins)
target_link_options(cpu_tests PRIVATE LINKER:--wrap=mmap,--wrap=mprotect)

# The random tests at full length, which would be too slow for every run.
add_custom_target(cpu_long_tests USES_TERMINAL
  COMMAND ${CMAKE_COMMAND} -E env MOTEVP_RANDOM_INSTRUCTIONS=1000000 $<TARGET_FILE:cpu_tests> --gtest_filter=Random.*Agree*
  DEPENDS cpu_tests VERBATIM)
