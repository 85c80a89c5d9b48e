lowerdeck_add_test(reader_tests FOLDERS . .. ../metrics ../report
  LIBRARIES lowerdeck_core nlohmann_json::nlohmann_json)
set_source_files_properties(../metrics/scikit_learn_test.cpp
  PROPERTIES COMPILE_DEFINITIONS "SCIKIT_LEARN=\"${LOWERDECK_SCIKIT_LEARN}\"")
