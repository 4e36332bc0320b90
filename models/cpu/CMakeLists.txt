if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  find_package(asmjit CONFIG REQUIRED)
  set(translator x86/code_arena.cpp x86/emit_compute.cpp x86/emit_memory.cpp x86/emitter.cpp x86/plan.cpp
                 x86/routines.cpp x86/translator.cpp x86/windows.cpp)
  set(assembler asmjit::asmjit)
  set_source_files_properties(no_translator.cpp PROPERTIES COMPILE_DEFINITIONS MOTEVP_HAS_TRANSLATOR)
endif()

motevp_library(cpu
  SOURCES access.cpp address_space.cpp block_cache.cpp cpu.cpp debug.cpp decoder.cpp encodings.cpp exceptions.cpp
          execute.cpp fault.cpp flash.cpp float_unit.cpp interpreter.cpp known_poll.cpp mpu.cpp nvic.cpp semantics.cpp
          semihosting.cpp system_registers.cpp systick.cpp timing.cpp wait_skipper.cpp no_translator.cpp ${translator}
  SYSTEMC_SOURCES cortex_m.cpp
  LINKS motevp::base)
target_link_libraries(motevp_cpu PRIVATE ${assembler})
