add_test(NAME repair_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_repairs.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME four_bit_tests
  COMMAND "${LOWERDECK_JUDGES}/bin/python" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_four_bits.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_executable(call_methods call_methods.cpp)
lowerdeck_use_executorch(call_methods "${LOWERDECK_EXECUTORCH}")
list(TRANSFORM LOWERDECK_RUNTIME_LIBRARIES PREPEND "${LOWERDECK_EXECUTORCH}/lib/" OUTPUT_VARIABLE runtime)
target_link_libraries(call_methods PRIVATE ${runtime})
target_link_options(call_methods PRIVATE "LINKER:--no-as-needed")
set_target_properties(call_methods PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
add_test(NAME method_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_methods.py"
    $<TARGET_FILE:lowerdeck-cli> $<TARGET_FILE:call_methods>)
add_test(NAME dynamic_shape_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_dynamic_shapes.py"
    $<TARGET_FILE:lowerdeck-cli>)
add_test(NAME text_model_tests
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_text_models.py"
    $<TARGET_FILE:lowerdeck-cli>)
