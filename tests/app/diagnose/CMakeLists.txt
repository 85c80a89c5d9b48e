lowerdeck_add_test(diagnose_tests FOLDERS . .. LIBRARIES compiler_harness)
add_dependencies(diagnose_tests lowerdeck-cli)
