lowerdeck_add_test(reader_tests FOLDERS . .. ../metrics
  LIBRARIES lowerdeck_core nlohmann_json::nlohmann_json)
