lowerdeck_add_test(diagnose_tests FOLDERS . .. LIBRARIES compiler_harness LibTorch)
add_dependencies(diagnose_tests lowerdeck-cli)
