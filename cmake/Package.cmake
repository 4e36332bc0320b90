# What is installed beside the program and its data, and the .deb and the tarball.

# The build tree sees the scenarios and the firmware's sources as an installation does.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenarios ${MOTEVP_DATA_DIR}/scenarios SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sw ${MOTEVP_DATA_DIR}/sw SYMBOLIC)
install(DIRECTORY scenarios DESTINATION share/motevp)
install(DIRECTORY docs DESTINATION share/doc/motevp)
install(FILES README.md DESTINATION share/doc/motevp)
install(FILES LICENSE DESTINATION share/doc/motevp RENAME copyright)
install(FILES /usr/share/doc/libjs-chart.js/copyright DESTINATION share/doc/motevp RENAME copyright.chart.js OPTIONAL)
install(DIRECTORY platform/boards/accelerator/include/motevp DESTINATION include)

# Installs, as `name` in `folder`, what the program prints for the arguments.
function(motevp_install_output folder name)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:motevp>\" ${ARGN} OUTPUT_FILE \"${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()
motevp_install_output(share/motevp scenario.schema.json schema)
motevp_install_output(share/bash-completion/completions motevp completion bash)
motevp_install_output(share/zsh/vendor-completions _motevp completion zsh)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
set(CPACK_PACKAGE_CONTACT "The motevp project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "virtual prototype of a wireless sensor node")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It runs real firmware and Verilog cores, and tells how long the battery lasts.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, verilator, zlib1g-dev, liblz4-dev")  # they build users' cores
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc-arm-none-eabi, libnewlib-arm-none-eabi, libsystemc-dev, make")
# From cmake on, they are for find_package(motevp).
set(suggested gdb-multiarch gtkwave slurm-client wireshark yosys nextpnr-ice40 cmake libasmjit-dev
    libboost-filesystem1.81-dev libboost-json1.81-dev libcsv-dev libdw-dev libfmt-dev libhowardhinnant-date-dev
    libiberty-dev libicu-dev libpugixml-dev libssl-dev libyaml-cpp-dev pkg-config)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
# The program is stripped, but not the firmware, whose symbols the simulator reads.
set(CPACK_STRIP_FILES ON)
include(CPack)
