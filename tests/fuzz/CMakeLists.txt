motevp_stm32_firmware(fuzz-sample SOURCES sample.c LINK_OPTIONS -Wl,--nmagic)

pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
set(targets boards.cpp chips.cpp designs.cpp harness.cpp radios.cpp tables.cpp targets.cpp ../cpu/rig.cpp)
set(parsers motevp::apps motevp::calibrate motevp::debug PkgConfig::Zip)
motevp_test(fuzz SOURCES seeded_test.cpp ${targets} LINKS ${parsers} NEEDS motevp firmware_fuzz-sample)

# This links only in the tree that fuzz.sh makes, with Clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp ${targets} ../support/files.cpp)
motevp_configure(fuzzer)
target_compile_definitions(fuzzer PRIVATE MOTEVP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MOTEVP_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(fuzzer PRIVATE ${parsers})
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
add_dependencies(fuzzer firmware_fuzz-sample)
