add_library(lowerdeck_workbench STATIC)
lowerdeck_add_folders(lowerdeck_workbench workbench workbench/experiments)
target_link_libraries(lowerdeck_workbench
  PUBLIC lowerdeck_core lowerdeck_devices
  PRIVATE nlohmann_json::nlohmann_json)
foreach(schema scalar_type bundled_program_schema)
  lowerdeck_add_schema(lowerdeck_workbench bundle
    "${LOWERDECK_EXECUTORCH}/devtools/bundled_program/schema/${schema}.fbs")
endforeach()

add_subdirectory(workbench/document)
add_subdirectory(gui)

add_library(lowerdeck_options STATIC)
lowerdeck_add_folders(lowerdeck_options options)
target_link_libraries(lowerdeck_options PUBLIC lowerdeck_workbench CLI11::CLI11
  PRIVATE nlohmann_json::nlohmann_json)
# CLI11 is slow to optimize, and parsing a command line gains nothing from it.
set_source_files_properties(options/declare_flags.cpp options/command_line.cpp
  cli/parse_arguments.cpp cli/declare.cpp
  cli/scoring_flags.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
# Nor do the commands that only translate flags or list things.
file(GLOB translations CONFIGURE_DEPENDS cli/scripts/*.cpp cli/experiments/*.cpp)
set_source_files_properties(${translations} cli/catalogue.cpp cli/device_verbs.cpp cli/estimate_text.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

add_executable(lowerdeck-cli)
lowerdeck_add_folders(lowerdeck-cli cli cli/scripts cli/experiments)
target_compile_definitions(lowerdeck-cli PRIVATE "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")
find_package(ZLIB REQUIRED)
target_link_libraries(lowerdeck-cli
  PRIVATE lowerdeck_options nlohmann_json::nlohmann_json ZLIB::ZLIB)
