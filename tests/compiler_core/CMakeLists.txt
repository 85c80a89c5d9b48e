add_subdirectory(data)

# The test models, exported by PyTorch together with its own answers.
file(GLOB model_sources CONFIGURE_DEPENDS models/*.py)
set(cases "${CMAKE_BINARY_DIR}/tests/cases")
add_custom_command(
  OUTPUT "${cases}.stamp"
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/models/export.py" "${cases}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${cases}.stamp"
  DEPENDS ${model_sources}
  COMMENT "Exporting the test models"
  VERBATIM)
add_custom_target(test_models ALL DEPENDS "${cases}.stamp")

lowerdeck_add_test(compiler_tests
  FOLDERS harness ir passes quantize partition planning import end_to_end
  LIBRARIES lowerdeck_core lowerdeck_devices nlohmann_json::nlohmann_json)
if(TARGET lowerdeck-runner-1.5.1)
  add_dependencies(compiler_tests lowerdeck-runner-1.5.1)
endif()
