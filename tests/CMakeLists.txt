find_package(GTest REQUIRED)

add_library(lowerdeck_test_support STATIC)
lowerdeck_add_folders(lowerdeck_test_support support)
target_link_libraries(lowerdeck_test_support PUBLIC lowerdeck_ir GTest::gmock)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${CMAKE_BINARY_DIR}\";PYTHON=\"${LOWERDECK_PYTHON}\"")

# One test program from the sources in FOLDERS. Tests are not optimized: they compile much faster.
function(lowerdeck_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "FOLDERS;LIBRARIES")
  add_executable(${name})
  lowerdeck_add_folders(${name} ${test_FOLDERS})
  target_link_libraries(${name} PRIVATE lowerdeck_test_support ${test_LIBRARIES} GTest::gmock_main)
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_subdirectory(device_connectors)  # first: the others use its runner for the oldest runtime
add_subdirectory(app/model_source)
add_subdirectory(compiler_core)
add_subdirectory(app)
add_subdirectory(compiler_core/program)
add_subdirectory(app/gui)

# So that lint knows its flags; docs_test.cpp builds it as a project of its own.
add_library(library_example OBJECT library/example.cpp)
target_include_directories(library_example PRIVATE "${PROJECT_SOURCE_DIR}/compiler_core/api")

lowerdeck_add_test(docs_tests FOLDERS docs app LIBRARIES compiler_harness)
add_dependencies(docs_tests lowerdeck lowerdeck-cli test_models)
