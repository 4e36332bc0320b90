motevp_stm32_firmware(duty_cycle SOURCES duty_cycle.c ARCHIVES drivers-stm32f4)
motevp_stm32_firmware(mistakes SOURCES mistakes.c ARCHIVES drivers-stm32f4)
motevp_test(system SOURCES accounts_test.cpp mistakes_test.cpp firmware_file_test.cpp projection_test.cpp
  LINKS motevp_scenario_run NEEDS motevp firmware_duty_cycle firmware_mistakes)
