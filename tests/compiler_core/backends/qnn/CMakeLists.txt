lowerdeck_add_test(qnn_tests FOLDERS . LIBRARIES compiler_harness)
add_dependencies(qnn_tests lowerdeck-runner)
