add_test(NAME scoring_tests
  COMMAND "${LOWERDECK_JUDGES}/bin/python" -B -m unittest discover -p "check_*.py"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(scoring_tests PROPERTIES ENVIRONMENT "CLI=$<TARGET_FILE:lowerdeck-cli>")
