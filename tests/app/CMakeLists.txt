lowerdeck_add_test(app_tests FOLDERS . workbench options cli
  LIBRARIES device_suite lowerdeck_cli nlohmann_json::nlohmann_json)
add_dependencies(app_tests lowerdeck lowerdeck-cli board-runners)
add_subdirectory(diagnose)
add_subdirectory(experiments)
add_subdirectory(formats)
add_subdirectory(python)
add_subdirectory(repair)
add_subdirectory(scoring)
