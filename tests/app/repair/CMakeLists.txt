add_test(NAME repair_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_repairs.py"
    $<TARGET_FILE:lowerdeck-cli>)
