set(models "${CMAKE_BINARY_DIR}/tests/experiment_models")
set(helpers "${PROJECT_SOURCE_DIR}/tests/compiler_core/models")
add_custom_command(
  OUTPUT "${models}.stamp"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${models}"
  COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${helpers}"
    "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/make_models.py" "${models}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${models}.stamp"
  DEPENDS make_models.py "${helpers}/cases.py"
  COMMENT "Exporting the experiments' models"
  VERBATIM)
add_custom_target(experiment_models DEPENDS "${models}.stamp")

lowerdeck_add_test(experiment_tests FOLDERS . .. LIBRARIES compiler_harness)
add_dependencies(experiment_tests experiment_models lowerdeck-cli)
