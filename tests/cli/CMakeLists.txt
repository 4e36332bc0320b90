motevp_stm32_firmware(obliging SOURCES obliging.c)
motevp_test(cli
  SOURCES commands_test.cpp completion_test.cpp keeping_test.cpp limits_test.cpp outputs_test.cpp
          program_test.cpp sweep_test.cpp
  LINKS motevp::sweep
  NEEDS motevp firmware_obliging)
