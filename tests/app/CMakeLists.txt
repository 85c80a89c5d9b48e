lowerdeck_add_test(app_tests FOLDERS . workbench options cli
  LIBRARIES lowerdeck_options nlohmann_json::nlohmann_json)
add_dependencies(app_tests lowerdeck-cli)
add_subdirectory(diagnose)
