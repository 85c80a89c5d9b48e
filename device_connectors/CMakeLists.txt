add_subdirectory(runner)

add_library(lowerdeck_devices STATIC)
lowerdeck_add_folders(lowerdeck_devices . devices transport ssh batch bare_metal boards)
target_link_libraries(lowerdeck_devices PUBLIC lowerdeck_base PRIVATE lowerdeck_protocol nlohmann_json::nlohmann_json)
add_dependencies(lowerdeck_devices lowerdeck-runner)
lowerdeck_add_schema(lowerdeck_devices htp
  "${LOWERDECK_EXECUTORCH}/backends/qualcomm/serialization/qc_compiler_spec.fbs")
include(bare_metal/sources.cmake)
include(BoardRunners)
