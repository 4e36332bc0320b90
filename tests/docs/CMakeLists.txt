foreach(case IN ITEMS test_lifetime_tutorial test_accelerator_tutorial test_firmware_tutorial test_time_travel_tutorial
                      test_lifetime_example test_cpu_example test_commands_and_options_exist test_warnings_are_listed
                      test_cited_files_are_installed test_links)
  add_test(NAME docs.${case} COMMAND ${MOTEVP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py Docs.${case})
  set_tests_properties(docs.${case} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "CMAKE_COMMAND=${CMAKE_COMMAND};MOTEVP_BUILD=${PROJECT_BINARY_DIR}"
                       ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin)
endforeach()
set_tests_properties(docs.test_cited_files_are_installed PROPERTIES RESOURCE_LOCK installing)
