find_program(VERILATOR verilator REQUIRED)
execute_process(COMMAND ${VERILATOR} --getenv VERILATOR_ROOT OUTPUT_VARIABLE verilator_root
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Each folder cores/NAME is a built-in core. Its top module is NAME_core, with underscores for hyphens, in a file of
# that name. Other modules are found by their file's name, there or in cores/common.
file(GLOB common CONFIGURE_DEPENDS cores/common/*.sv)
motevp_data_files(cores/common ${common})
file(GLOB tops CONFIGURE_DEPENDS cores/*/*_core.sv)
list(FILTER tops EXCLUDE REGEX /common/[^/]*$)
set(units)
set(rows)
foreach(top_file IN LISTS tops)
  cmake_path(GET top_file STEM top)
  cmake_path(GET top_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.sv)
  motevp_data_files(cores/${name} ${sources})
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(OUTPUT ${out}/unit.cpp DEPENDS ${sources} ${common} cores/Verilate.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DVERILATOR=${VERILATOR} -DTOP=${top} -DFOLDER=${folder} -DOUT=${out}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/cores/Verilate.cmake
    COMMENT "Verilating the ${name} core")
  list(APPEND units ${out}/unit.cpp)
  string(APPEND rows " X(\"${name}\", ${top}_design)")
endforeach()
file(CONFIGURE OUTPUT built_in_cores.h CONTENT "#define MOTEVP_BUILT_IN_CORES(X)${rows}\n")

# Verilator's own code, and what it generates, is not held to our warnings.
find_package(Threads REQUIRED)
add_library(motevp_verilated STATIC ${units} ${verilator_root}/include/verilated.cpp
            ${verilator_root}/include/verilated_threads.cpp)
set_source_files_properties(${verilator_root}/include/verilated.cpp ${verilator_root}/include/verilated_threads.cpp
                            PROPERTIES COMPILE_OPTIONS -O1)
target_include_directories(motevp_verilated SYSTEM PRIVATE ${verilator_root}/include ${verilator_root}/include/vltstd)
target_include_directories(motevp_verilated PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(motevp_verilated PRIVATE -w)
target_link_libraries(motevp_verilated PRIVATE Threads::Threads)

# What a build at run time compiles with.
file(GLOB support CONFIGURE_DEPENDS build/runtime/*.inc)
motevp_data_files(rtl ${support} glue.inc netlist.h ${PROJECT_SOURCE_DIR}/models/ports/core.h)
file(GLOB primitives CONFIGURE_DEPENDS build/primitives/*)
motevp_data_files(rtl/primitives ${primitives})

add_subdirectory(host)
motevp_layer(rtl SETUP build/*.cpp survey/*.cpp EXCEPT host/*.cpp
  LINKS motevp::fpga motevp::host Boost::json motevp_verilated ${CMAKE_DL_LIBS})
target_include_directories(motevp_rtl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
