# bench.py runs each test-firmware/bench_NAME.elf. Only the benchmark needs most of them.
add_custom_target(bench_firmware)

function(motevp_bench kind name)
  cmake_language(CALL motevp_${kind}_firmware ${name} SOURCES main.c ${ARGN})
  set_target_properties(firmware_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(bench_firmware firmware_${name})
endfunction()

foreach(source arx.c bignum.c empty.c interrupts.c large.S mixed.c sort.c tables.c wake.c)
  cmake_path(GET source STEM name)
  motevp_bench(stm32 bench_${name} ${source} parts.c ARCHIVES crypto-cortex-m4-O3)
endforeach()
motevp_bench(stm32 bench_float float.c OPTIONS -mfloat-abi=hard -mfpu=fpv4-sp-d16 -ffp-contract=fast -fno-math-errno)

# The same for the CC13x0's flash, as test-firmware/cc13x0_bench_NAME.elf.
foreach(source arx.c bignum.c float.c interrupts.c large.S mixed.c sort.c tables.c)
  cmake_path(GET source STEM name)
  motevp_bench(cc13x0 cc13x0_bench_${name} ${source} parts.c ARCHIVES crypto-cortex-m3-O3
               OPTIONS -DON_CC13X0 -fno-math-errno LINK_OPTIONS -lm)
endforeach()
