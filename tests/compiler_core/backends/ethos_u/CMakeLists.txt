lowerdeck_add_test(ethos_u_tests FOLDERS . LIBRARIES compiler_harness)
add_dependencies(ethos_u_tests lowerdeck-runner)
