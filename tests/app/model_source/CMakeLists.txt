lowerdeck_add_test(model_source_tests FOLDERS . LIBRARIES lowerdeck_workbench)
add_test(NAME exporter_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_exporter.py")
