lowerdeck_add_test(data_tests FOLDERS . LIBRARIES lowerdeck_core)
