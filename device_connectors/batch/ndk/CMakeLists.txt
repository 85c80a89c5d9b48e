# lowerdeck-runner for Android, from ExecuTorch's sources. See docs/reference/devices.md.
cmake_minimum_required(VERSION 3.25)
project(LowerdeckAndroidRunner LANGUAGES C CXX)

set(EXECUTORCH_SOURCE "" CACHE PATH "A checkout of ExecuTorch with its submodules, named executorch")
set(QNN_SDK_ROOT "$ENV{QNN_SDK_ROOT}" CACHE PATH "Qualcomm's SDK, to add the QNN back end")
if(NOT EXISTS "${EXECUTORCH_SOURCE}/version.txt")
  message(FATAL_ERROR "Set EXECUTORCH_SOURCE to a checkout of ExecuTorch.")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

foreach(option BUILD_DEVTOOLS BUILD_EXTENSION_DATA_LOADER BUILD_EXTENSION_TENSOR
    BUILD_KERNELS_OPTIMIZED BUILD_KERNELS_QUANTIZED BUILD_XNNPACK ENABLE_EVENT_TRACER ENABLE_LOGGING
    ENABLE_PROGRAM_VERIFICATION)
  set(EXECUTORCH_${option} ON CACHE BOOL "")
endforeach()
if(QNN_SDK_ROOT)
  set(EXECUTORCH_BUILD_QNN ON CACHE BOOL "")
endif()
add_subdirectory("${EXECUTORCH_SOURCE}" executorch EXCLUDE_FROM_ALL SYSTEM)

# The protocol's header must come from the flatc of the FlatBuffers that it is compiled with.
cmake_path(SET repository NORMALIZE "${PROJECT_SOURCE_DIR}/../../..")
set(runner "${repository}/device_connectors/runner")
set(protocol_header "${PROJECT_BINARY_DIR}/generated/runner/protocol_generated.h")
add_custom_command(
  OUTPUT "${protocol_header}"
  COMMAND flatc --cpp --scoped-enums -o generated/runner "${runner}/protocol.fbs"
  DEPENDS flatc "${runner}/protocol.fbs"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS "${runner}/*.cpp")
file(STRINGS "${EXECUTORCH_SOURCE}/version.txt" version LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
add_executable(lowerdeck-runner ${sources} "${protocol_header}")
target_compile_features(lowerdeck-runner PRIVATE cxx_std_20)
target_compile_definitions(lowerdeck-runner PRIVATE
  ET_EVENT_TRACER_ENABLED "EXECUTORCH_VERSION=\"${version}\"")
target_compile_options(lowerdeck-runner PRIVATE -Wno-deprecated-declarations)
target_include_directories(lowerdeck-runner PRIVATE "${repository}"
  "${PROJECT_BINARY_DIR}/generated" "${EXECUTORCH_SOURCE}/third-party/flatbuffers/include")
target_link_options(lowerdeck-runner PRIVATE LINKER:-z,max-page-size=16384)  # as newer phones have
target_link_libraries(lowerdeck-runner PRIVATE executorch etdump flatccrt extension_threadpool
  optimized_native_cpu_ops_lib quantized_ops_lib xnnpack_backend ${CMAKE_DL_LIBS})
# Shared libraries, QNN's and those of custom kernels, register with the runtime in the runner.
set_target_properties(lowerdeck-runner PROPERTIES ENABLE_EXPORTS ON)
if(QNN_SDK_ROOT)
  target_link_options(lowerdeck-runner PRIVATE "LINKER:--no-as-needed")
  target_link_libraries(lowerdeck-runner PRIVATE qnn_executorch_backend)
endif()
