add_test(NAME install.WorksAwayFromTheCheckout
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
add_test(NAME install.SchemaAcceptsScenariosAndRefusesMistakes
  COMMAND ${MOTEVP_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py $<TARGET_FILE:motevp> ${PROJECT_SOURCE_DIR})
add_test(NAME install.PackageBuildsAUsersOwnMain
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
# Installing writes into the build folder too.
set_tests_properties(install.WorksAwayFromTheCheckout install.PackageBuildsAUsersOwnMain PROPERTIES RESOURCE_LOCK installing)
