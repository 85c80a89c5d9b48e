add_test(NAME python_tests
  COMMAND "${LOWERDECK_JUDGES}/bin/python" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_package.py")
set_tests_properties(python_tests PROPERTIES ENVIRONMENT
  "LOWERDECK_CLI=$<TARGET_FILE:lowerdeck-cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/python;OTHER_PYTORCH=${LOWERDECK_OTHER_PYTORCH}")
