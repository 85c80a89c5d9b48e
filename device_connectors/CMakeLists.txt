add_subdirectory(runner)

lowerdeck_add_layer(device_api . USES boards)
lowerdeck_add_layer(device_formats formats USES base PRIVATE PkgConfig::libelf PkgConfig::libarchive)
lowerdeck_add_layer(transport transport USES base)
lowerdeck_add_layer(resident resident USES device_api device_formats transport sdks)
lowerdeck_add_layer(batch batch USES resident)
lowerdeck_add_layer(bare_metal bare_metal USES device_api device_formats
  PRIVATE PkgConfig::libuv lowerdeck_npu)
lowerdeck_add_layer(farm farm USES device_api transport PRIVATE nlohmann_json::nlohmann_json)
lowerdeck_add_layer(devices registry USES batch bare_metal farm)

target_link_libraries(lowerdeck_resident PRIVATE lowerdeck_protocol)
add_dependencies(lowerdeck_resident lowerdeck-runner)
lowerdeck_add_schema(lowerdeck_resident htp
  "${LOWERDECK_EXECUTORCH}/backends/qualcomm/serialization/qc_compiler_spec.fbs")
include(bare_metal/sources.cmake)
include(BoardRunners)
