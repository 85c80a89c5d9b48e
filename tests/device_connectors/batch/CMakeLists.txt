# Stand-ins for the vendors' runners and simulators, on the real runtime.
add_library(stand_in OBJECT stand_ins/stand_in.cpp)
lowerdeck_use_executorch(stand_in "${LOWERDECK_EXECUTORCH}")
target_include_directories(stand_in PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_options(stand_in PUBLIC -O0)
add_custom_target(stand_ins)

function(add_stand_in name source)
  add_executable(stand_in_${name} stand_ins/${source}.cpp)
  target_link_options(stand_in_${name} PRIVATE "LINKER:--no-as-needed")
  target_link_libraries(stand_in_${name} PRIVATE stand_in ${CMAKE_DL_LIBS})
  foreach(part etdump kernels_optimized kernels_quantized ${ARGN})
    target_link_libraries(stand_in_${name} PRIVATE
      "${LOWERDECK_EXECUTORCH}/lib/libexecutorch_${part}.so")
  endforeach()
  set_target_properties(stand_in_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests/stand_ins")
  add_dependencies(stand_ins stand_in_${name})
endfunction()

add_stand_in(executor_runner executor_runner backend_xnnpack)
add_stand_in(early_executor_runner executor_runner)
target_compile_definitions(stand_in_early_executor_runner PRIVATE EARLY_RELEASE)
add_stand_in(qnn_executor_runner qnn_executor_runner backend_qnn)
add_stand_in(nxp_executor_runner nxp_executor_runner)
add_stand_in(fvp fvp)

# The loopback phone and the installed simulators.
add_library(batch_rigs STATIC)
lowerdeck_add_folders(batch_rigs rigs)
target_compile_options(batch_rigs PRIVATE -O0)
target_link_libraries(batch_rigs PUBLIC lowerdeck_devices lowerdeck_test_support)
add_dependencies(batch_rigs stand_ins)

lowerdeck_add_test(batch_tests FOLDERS . LIBRARIES batch_rigs device_suite)
target_compile_definitions(batch_tests PRIVATE "WHEEL=\"${LOWERDECK_EXECUTORCH}\"")
add_dependencies(batch_tests test_kernels)

lowerdeck_add_test(batch_cli_tests FOLDERS cli
  LIBRARIES batch_rigs device_suite lowerdeck_options nlohmann_json::nlohmann_json)
target_sources(batch_cli_tests PRIVATE ../../app/sample.cpp)
target_compile_definitions(batch_cli_tests PRIVATE "WHEEL=\"${LOWERDECK_EXECUTORCH}\"")
add_dependencies(batch_cli_tests lowerdeck-cli board-runners)
