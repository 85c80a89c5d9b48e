add_subdirectory(base)
add_subdirectory(data)

# The test models, exported by PyTorch together with its own answers.
file(GLOB model_sources CONFIGURE_DEPENDS models/*.py)
set(cases "${CMAKE_BINARY_DIR}/tests/cases")
add_custom_command(
  OUTPUT "${cases}.stamp"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${cases}" # or a test could pass on a model that is gone
  COMMAND "${LOWERDECK_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/models/export.py" "${cases}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${cases}.stamp"
  DEPENDS ${model_sources}
  COMMENT "Exporting the test models"
  VERBATIM)
add_custom_target(test_models ALL DEPENDS "${cases}.stamp")

add_library(compiler_harness STATIC)
lowerdeck_add_folders(compiler_harness harness)
target_link_libraries(compiler_harness
  PUBLIC lowerdeck_test_support lowerdeck_workbench nlohmann_json::nlohmann_json)
target_compile_options(compiler_harness PRIVATE -O0)

file(GLOB vendors CONFIGURE_DEPENDS backends/*/CMakeLists.txt)
foreach(vendor IN LISTS vendors)
  cmake_path(GET vendor PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

lowerdeck_add_test(compiler_tests
  FOLDERS ir passes quantize tune partition planning import end_to_end
  LIBRARIES compiler_harness)
if(TARGET lowerdeck-runner-1.5.1)
  add_dependencies(compiler_tests lowerdeck-runner-1.5.1)
endif()

add_library(scaled_sum_operator MODULE custom_operator/operator_library.cpp)
target_link_libraries(scaled_sum_operator PRIVATE LibTorch)
target_compile_options(scaled_sum_operator PRIVATE -O0)
add_library(scaled_sum_kernel MODULE custom_operator/kernel_library.cpp)
lowerdeck_use_executorch(scaled_sum_kernel "${LOWERDECK_EXECUTORCH}")
set_target_properties(scaled_sum_operator scaled_sum_kernel PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
add_dependencies(compiler_tests scaled_sum_operator scaled_sum_kernel lowerdeck-cli)
