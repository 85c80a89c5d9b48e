foreach(format onnx tflite)
  add_test(NAME ${format}_tests
    COMMAND "${LOWERDECK_JUDGES}/bin/python" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_${format}.py")
  set_tests_properties(${format}_tests PROPERTIES ENVIRONMENT
    "LOWERDECK_CLI=$<TARGET_FILE:lowerdeck-cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/python")
endforeach()
