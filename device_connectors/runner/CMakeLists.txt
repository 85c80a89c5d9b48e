# The program that runs on the device. It builds on its own:
#   cmake -S device_connectors/runner -B build-runner -D LOWERDECK_EXECUTORCH=<wheel>/executorch
cmake_minimum_required(VERSION 3.25)
project(LowerdeckRunner LANGUAGES CXX)

set(LOWERDECK_EXECUTORCH "" CACHE PATH "The executorch folder of ExecuTorch's wheel")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(Threads REQUIRED)
find_program(FLATC flatc REQUIRED)

set(protocol_header "${PROJECT_BINARY_DIR}/generated/runner/protocol_generated.h")
add_custom_command(
  OUTPUT "${protocol_header}"
  COMMAND "${FLATC}" --cpp --scoped-enums -o generated/runner "${PROJECT_SOURCE_DIR}/protocol.fbs"
  DEPENDS protocol.fbs
  COMMENT "Generating runner/protocol_generated.h"
  VERBATIM)
add_library(lowerdeck_protocol INTERFACE "${protocol_header}")
cmake_path(SET repository NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
target_include_directories(lowerdeck_protocol INTERFACE "${repository}")
target_include_directories(lowerdeck_protocol SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/generated")
target_compile_features(lowerdeck_protocol INTERFACE cxx_std_20)

# Compiles `target` against the runtime in a wheel's `executorch` folder. Enough for a library of
# custom kernels.
function(lowerdeck_use_executorch target folder)
  if(NOT EXISTS "${folder}/lib/libexecutorch.so")
    message(FATAL_ERROR "'${folder}' holds no ExecuTorch runtime. Use ./run build, or set "
                        "LOWERDECK_EXECUTORCH to the executorch folder of ExecuTorch's wheel.")
  endif()
  target_include_directories(${target} SYSTEM PRIVATE
    "${folder}/include" "${folder}/include/executorch/runtime/core/portable_type/c10")
  target_compile_definitions(${target} PRIVATE
    C10_USING_CUSTOM_GENERATED_MACROS ET_EVENT_TRACER_ENABLED ET_USE_THREADPOOL)
  target_link_libraries(${target} PRIVATE "${folder}/lib/libexecutorch.so")
endfunction()

set(LOWERDECK_RUNTIME_LIBRARIES
  libexecutorch.so libexecutorch_threadpool.so libexecutorch_etdump.so
  libexecutorch_backend_xnnpack.so libexecutorch_kernels_optimized.so
  libexecutorch_kernels_quantized.so CACHE INTERNAL "What the runner takes from the wheel")

function(lowerdeck_add_runner target folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.cpp")
  add_executable(${target} ${sources})
  lowerdeck_use_executorch(${target} "${folder}")
  file(STRINGS "${folder}/version.py" version REGEX "^__version__")
  string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
  target_compile_definitions(${target} PRIVATE "EXECUTORCH_VERSION=\"${version}\"")
  # Method::get_input is deprecated, and the only way to a program's stored scalar inputs.
  target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  # Else the runtime calls whatever of our FlatBuffers was not inlined, in place of its own version.
  set_target_properties(${target} PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
  # Kernels and back ends register themselves as their libraries load; nothing refers to them.
  target_link_options(${target} PRIVATE "LINKER:--no-as-needed")
  foreach(library IN LISTS LOWERDECK_RUNTIME_LIBRARIES)
    target_link_libraries(${target} PRIVATE "${folder}/lib/${library}")
  endforeach()
  target_link_libraries(${target} PRIVATE lowerdeck_protocol Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

lowerdeck_add_runner(lowerdeck-runner "${LOWERDECK_EXECUTORCH}")

# A simulator: a delegate that registers itself when the runner loads it. Its symbols are hidden,
# since vendors' libraries bring their own versions of FlatBuffers.
function(lowerdeck_add_plugin name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(lowerdeck_${name}_plugin MODULE ${sources})
  lowerdeck_use_executorch(lowerdeck_${name}_plugin "${LOWERDECK_EXECUTORCH}")
  target_include_directories(lowerdeck_${name}_plugin PRIVATE "${repository}")
  target_link_options(lowerdeck_${name}_plugin PRIVATE "LINKER:--exclude-libs,ALL")
  set_target_properties(lowerdeck_${name}_plugin PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/lowerdeck")
  add_dependencies(lowerdeck-runner lowerdeck_${name}_plugin)
endfunction()

# A board has no use for simulators.
if(NOT PROJECT_IS_TOP_LEVEL)
  file(GLOB plugins CONFIGURE_DEPENDS plugins/*/CMakeLists.txt)
  foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endif()
