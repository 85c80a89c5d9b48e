add_test(NAME repair_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_repairs.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME four_bit_tests
  COMMAND "${LOWERDECK_JUDGES}/bin/python" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_four_bits.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME method_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_methods.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME dynamic_shape_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_dynamic_shapes.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME text_model_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_text_models.py"
    $<TARGET_FILE:lowerdeck-cli>)
