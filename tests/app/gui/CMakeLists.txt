# The views, the document and the window share one program, which brings its own X server.
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)

add_executable(window_tests ../sample.cpp ../../fuzz/findings_test.cpp)
lowerdeck_add_folders(window_tests . ../workbench/document ../../views)
target_link_libraries(window_tests PRIVATE device_suite fuzzed_parsers lowerdeck_gui Qt6::Test PkgConfig::graphviz)
target_compile_options(window_tests PRIVATE -O0)
set_target_properties(window_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
add_dependencies(window_tests lowerdeck lowerdeck-cli stress_window test_models experiment_models
  fuzz_driver coverage_counters)
add_test(NAME window_tests COMMAND
  "${XVFB_RUN}" -a -s "-screen 0 1366x768x24" $<TARGET_FILE:window_tests> --gtest_brief=1)
set_target_properties(run_action stress_window window_driver PROPERTIES EXCLUDE_FROM_ALL OFF)
add_test(NAME stress_window COMMAND "${XVFB_RUN}" -a -s "-screen 0 1366x768x24"
  env "XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}" $<TARGET_FILE:stress_window> --calibration-limit 16)
set_tests_properties(window_tests stress_window
  PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;LC_ALL=C.UTF-8")
