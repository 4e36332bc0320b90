find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

motevp_library(cli
  SOURCES
    area_command.cpp
    arguments.cpp
    check_command.cpp
    compare_command.cpp
    completion_command.cpp
    exec_command.cpp
    init_command.cpp
    keyboard.cpp
    list_command.cpp
    program.cpp
    run_command.cpp
    run_options.cpp
    schema_command.cpp
    sweep_command.cpp
    verdict.cpp
    verdict_output.cpp
    verify_command.cpp
  LINKS motevp::runner motevp::sweep Boost::program_options)
set_source_files_properties(program.cpp PROPERTIES COMPILE_DEFINITIONS MOTEVP_VERSION="${PROJECT_VERSION}")

add_executable(motevp main.cpp)
motevp_configure(motevp)
target_precompile_headers(motevp REUSE_FROM motevp_systemc_headers)
target_link_libraries(motevp PRIVATE motevp::cli)
set_target_properties(motevp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(motevp motevp_data)
install(TARGETS motevp)
