add_library(lowerdeck_base STATIC)
lowerdeck_add_folders(lowerdeck_base base)
target_include_directories(lowerdeck_base PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(lowerdeck_base
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::xxhash PkgConfig::libzip PkgConfig::liblzma nlohmann_json::nlohmann_json)

add_library(lowerdeck_core STATIC)
lowerdeck_add_folders(lowerdeck_core . api api/lowerdeck ir ir/ops import import/rules passes execute quantize tune remedy partition
  backends backends/cpu backends/xnnpack program data metrics diagnose)
target_link_libraries(lowerdeck_core
  PUBLIC lowerdeck_base
  PRIVATE LibTorch nlohmann_json::nlohmann_json PkgConfig::images)

# Where LowerdeckConfig.cmake looks for them.
set_target_properties(lowerdeck_base lowerdeck_core
  PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/lowerdeck")

foreach(family ethos_u neutron qnn)
  include(backends/${family}/sources.cmake)
endforeach()

lowerdeck_add_schema(lowerdeck_core program "${LOWERDECK_EXECUTORCH}/schema/scalar_type.fbs")
lowerdeck_add_schema(lowerdeck_core program "${LOWERDECK_EXECUTORCH}/schema/program.fbs")
lowerdeck_add_schema(lowerdeck_core xnnpack
  "${LOWERDECK_EXECUTORCH}/backends/xnnpack/serialization/schema.fbs")
foreach(schema scalar_type etdump_schema_flatcc)
  lowerdeck_add_schema(lowerdeck_core etdump "${LOWERDECK_EXECUTORCH}/devtools/etdump/${schema}.fbs")
endforeach()

# The portable kernels' names, as string literals, from the list that the runtime is built from.
set(kernel_list "${LOWERDECK_EXECUTORCH}/kernels/portable/functions.yaml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${kernel_list}")
file(STRINGS "${kernel_list}" kernels REGEX "^- (op|func): [A-Za-z0-9_.]+(\\(|$)")
list(TRANSFORM kernels REPLACE "^- [a-z]+: ([A-Za-z0-9_.]+).*" "\"aten::\\1\",")
list(JOIN kernels "\n" kernels)
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/generated/kernels/portable.inc" CONTENT "${kernels}\n")
