# The harness as a firmware would compile it, but against this computer's runtime.
add_library(host_harness OBJECT "${PROJECT_SOURCE_DIR}/device_connectors/harness/lowerdeck_harness.cpp")
lowerdeck_use_executorch(host_harness "${LOWERDECK_EXECUTORCH}")
set_target_properties(host_harness PROPERTIES CXX_STANDARD 17)
target_compile_options(host_harness PRIVATE -O0 -fno-exceptions)

lowerdeck_add_test(bare_metal_tests FOLDERS .
  LIBRARIES device_suite compiler_harness host_harness nlohmann_json::nlohmann_json)
add_dependencies(bare_metal_tests lowerdeck-cli)
target_compile_definitions(bare_metal_tests PRIVATE "EXECUTORCH_FOLDER=\"${LOWERDECK_EXECUTORCH}\"")
set_source_files_properties(probe_server.cpp PROPERTIES
  COMPILE_DEFINITIONS "BOARD_TOOLS_FOLDER=\"${LOWERDECK_BOARD_TOOLS}\"")
target_link_options(bare_metal_tests PRIVATE "LINKER:--no-as-needed")
foreach(part etdump kernels_optimized kernels_quantized)
  target_link_libraries(bare_metal_tests PRIVATE "${LOWERDECK_EXECUTORCH}/lib/libexecutorch_${part}.so")
endforeach()
