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

# The suite that every transport runs, and the hand-made programs that it uses.
add_library(device_suite OBJECT)
lowerdeck_add_folders(device_suite suite)
target_compile_options(device_suite PRIVATE -O0)
target_link_libraries(device_suite PUBLIC lowerdeck_devices lowerdeck_test_support)
target_compile_definitions(device_suite PRIVATE "BOARD_TOOLS_FOLDER=\"${LOWERDECK_BOARD_TOOLS}\"")
foreach(schema schema/scalar_type schema/program devtools/etdump/etdump_schema_flatcc)
  lowerdeck_add_schema(device_suite tiny_program "${LOWERDECK_EXECUTORCH}/${schema}.fbs")
endforeach()

lowerdeck_add_test(device_tests FOLDERS . farm ssh LIBRARIES device_suite lowerdeck_protocol)
add_dependencies(device_tests test_kernels board-runners)

file(GLOB transports CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(transport IN LISTS transports)
  cmake_path(GET transport PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
