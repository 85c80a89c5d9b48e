# A runner on the oldest runtime that a recipe may name. Tests that need it fail without it.
if(EXISTS "${LOWERDECK_OLDEST_EXECUTORCH}")
  lowerdeck_add_runner(lowerdeck-runner-1.5.1 "${LOWERDECK_OLDEST_EXECUTORCH}")
  set_target_properties(lowerdeck-runner-1.5.1 PROPERTIES
    OUTPUT_NAME lowerdeck-runner
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests/runtime-1.5.1")
endif()

add_library(test_kernels MODULE kernels/test_kernels.cpp)
lowerdeck_use_executorch(test_kernels "${LOWERDECK_EXECUTORCH}")
set_target_properties(test_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")

lowerdeck_add_test(device_tests FOLDERS . LIBRARIES lowerdeck_devices lowerdeck_protocol)
add_dependencies(device_tests test_kernels)
foreach(schema schema/scalar_type schema/program devtools/etdump/etdump_schema_flatcc)
  lowerdeck_add_schema(device_tests tiny_program "${LOWERDECK_EXECUTORCH}/${schema}.fbs")
endforeach()

file(GLOB transports CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(transport IN LISTS transports)
  cmake_path(GET transport PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
