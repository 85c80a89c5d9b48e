lowerdeck_add_test(base_tests FOLDERS .)
