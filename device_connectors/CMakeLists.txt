add_subdirectory(runner)

lowerdeck_add_layer(devices . devices transport ssh batch bare_metal boards USES sdks PRIVATE lowerdeck_protocol)
add_dependencies(lowerdeck_devices lowerdeck-runner)
lowerdeck_add_schema(lowerdeck_devices htp
  "${LOWERDECK_EXECUTORCH}/backends/qualcomm/serialization/qc_compiler_spec.fbs")
include(bare_metal/sources.cmake)
include(BoardRunners)
