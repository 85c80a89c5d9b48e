# Where LowerdeckConfig.cmake looks for the layers.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/lowerdeck")

lowerdeck_add_layer(base base/**
  PRIVATE PkgConfig::xxhash PkgConfig::libzip PkgConfig::liblzma PkgConfig::libuv wxBase)
target_include_directories(lowerdeck_base PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(lowerdeck_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

lowerdeck_add_layer(sdks sdks USES base)
lowerdeck_add_layer(boards boards USES base)
lowerdeck_add_layer(ir ir/** USES base)
lowerdeck_add_layer(recipe recipe USES ir boards)
lowerdeck_add_layer(data data/** USES recipe PRIVATE PkgConfig::data_formats)
lowerdeck_add_layer(execute execute USES ir PRIVATE LibTorch)
lowerdeck_add_layer(metrics metrics USES data)
lowerdeck_add_layer(program program USES metrics)
lowerdeck_add_layer(import import/** USES execute)
lowerdeck_add_layer(passes passes/** USES recipe execute)
lowerdeck_add_layer(quantize quantize USES data execute)
lowerdeck_add_layer(overlay tune/overlay USES quantize)

lowerdeck_add_layer(backend_api backends/api USES program quantize)
lowerdeck_add_layer(cpu backends/cpu USES backend_api)
lowerdeck_add_layer(xnnpack backends/xnnpack USES cpu)
lowerdeck_add_layer(cortex_m backends/cortex_m USES cpu)
lowerdeck_add_layer(ethos_u backends/ethos_u USES cortex_m)
lowerdeck_add_layer(neutron backends/neutron USES cortex_m)
lowerdeck_add_layer(qnn backends/qnn USES xnnpack sdks)
lowerdeck_add_layer(targets targets USES xnnpack ethos_u neutron qnn)

lowerdeck_add_layer(inspect inspect USES targets)
lowerdeck_add_layer(memory memory USES targets)
lowerdeck_add_layer(pipeline pipeline USES memory passes overlay)
lowerdeck_add_layer(diagnose diagnose USES pipeline)
lowerdeck_add_layer(tune tune USES diagnose PRIVATE LibTorch)
lowerdeck_add_layer(compress compress USES tune inspect PRIVATE LibTorch)
lowerdeck_add_layer(repair repair USES tune)
lowerdeck_add_layer(builder builder USES import compress repair)
lowerdeck_add_layer(report report USES builder)
lowerdeck_add_layer(core api/** USES report)

lowerdeck_add_schema(lowerdeck_program program "${LOWERDECK_EXECUTORCH}/schema/scalar_type.fbs")
lowerdeck_add_schema(lowerdeck_program program "${LOWERDECK_EXECUTORCH}/schema/program.fbs")
lowerdeck_add_schema(lowerdeck_program program
  "${LOWERDECK_EXECUTORCH}/extension/flat_tensor/serialize/flat_tensor.fbs")
foreach(schema scalar_type etdump_schema_flatcc)
  lowerdeck_add_schema(lowerdeck_program etdump "${LOWERDECK_EXECUTORCH}/devtools/etdump/${schema}.fbs")
endforeach()
lowerdeck_add_schema(lowerdeck_xnnpack xnnpack
  "${LOWERDECK_EXECUTORCH}/backends/xnnpack/serialization/schema.fbs")
lowerdeck_add_schema(lowerdeck_ethos_u tosa
  "${LOWERDECK_EXECUTORCH}/backends/arm/tosa/schemas/tosa_1.0.fbs")
lowerdeck_add_schema(lowerdeck_base tflite "${CMAKE_CURRENT_SOURCE_DIR}/base/formats/tflite.fbs")
lowerdeck_add_schema(lowerdeck_qnn qnn
  "${LOWERDECK_EXECUTORCH}/backends/qualcomm/serialization/qc_compiler_spec.fbs")

# The portable kernels' names, as string literals, from the list that the runtime is built from.
set(kernel_list "${LOWERDECK_EXECUTORCH}/kernels/portable/functions.yaml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${kernel_list}")
file(STRINGS "${kernel_list}" kernels REGEX "^- (op|func): [A-Za-z0-9_.]+(\\(|$)")
list(TRANSFORM kernels REPLACE "^- [a-z]+: ([A-Za-z0-9_.]+).*" "\"aten::\\1\",")
list(JOIN kernels "\n" kernels)
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/generated/kernels/portable.inc" CONTENT "${kernels}\n")
target_include_directories(lowerdeck_execute SYSTEM PRIVATE "${CMAKE_BINARY_DIR}/generated")

lowerdeck_add_field_numbers(lowerdeck_import onnx "${LOWERDECK_ONNX}/onnx.proto")

# For find_package(Lowerdeck): the layers above, each before those that it uses.
get_directory_property(layers BUILDSYSTEM_TARGETS)
list(REVERSE layers)
file(RELATIVE_PATH torch_folder "${LOWERDECK_ENV}" "${TORCH_LIBRARY_DIR}")
configure_file("${PROJECT_SOURCE_DIR}/cmake/LowerdeckConfig.cmake.in"
  "${CMAKE_BINARY_DIR}/lib/cmake/Lowerdeck/LowerdeckConfig.cmake" @ONLY)
