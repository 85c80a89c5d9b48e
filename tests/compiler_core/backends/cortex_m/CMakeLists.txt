add_library(cortex_m_support STATIC)
lowerdeck_add_folders(cortex_m_support support)
target_link_libraries(cortex_m_support PUBLIC compiler_harness)
target_compile_options(cortex_m_support PRIVATE -O0)

lowerdeck_add_test(cortex_m_tests FOLDERS . LIBRARIES cortex_m_support)
add_dependencies(cortex_m_tests lowerdeck-runner)
if(TARGET lowerdeck-runner-1.5.1)
  add_dependencies(cortex_m_tests lowerdeck-runner-1.5.1)
endif()

# Unlike the other drivers, it needs the tests' harness.
set(drivers "${PROJECT_SOURCE_DIR}/tests/drivers")
add_executable(fit_instructions EXCLUDE_FROM_ALL
  "${drivers}/fit_instructions.cpp" "${drivers}/single_layers.cpp")
target_link_libraries(fit_instructions PRIVATE cortex_m_support)
target_compile_options(fit_instructions PRIVATE -O0)
