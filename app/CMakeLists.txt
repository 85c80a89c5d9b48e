add_library(lowerdeck_workbench STATIC)
lowerdeck_add_folders(lowerdeck_workbench workbench workbench/experiments)
target_link_libraries(lowerdeck_workbench
  PUBLIC lowerdeck_core lowerdeck_devices
  PRIVATE nlohmann_json::nlohmann_json)
foreach(schema scalar_type bundled_program_schema)
  lowerdeck_add_schema(lowerdeck_workbench bundle
    "${LOWERDECK_EXECUTORCH}/devtools/bundled_program/schema/${schema}.fbs")
endforeach()
# With glibc's allocator, a large graph's edits take 1.6 times as long and slow down as its free
# lists scatter. A sanitizer brings its own.
if(NOT LOWERDECK_SANITIZER)
  target_link_libraries(lowerdeck_workbench INTERFACE "${MIMALLOC}")
endif()

add_subdirectory(workbench/document)
add_subdirectory(gui)

add_library(lowerdeck_options STATIC)
lowerdeck_add_folders(lowerdeck_options options)
target_link_libraries(lowerdeck_options PUBLIC lowerdeck_workbench CLI11::CLI11
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(lowerdeck_options PRIVATE ${light_optimization})  # CLI11 is slow to optimize

# The same goes for the commands that only translate flags.
set(parsing declare.cpp parse_arguments.cpp scoring_flags.cpp)
list(TRANSFORM parsing PREPEND cli/ OUTPUT_VARIABLE parsing_sources)
find_package(ZLIB REQUIRED)
add_library(lowerdeck_cli_flags OBJECT)
lowerdeck_add_units(lowerdeck_cli_flags parsing ${parsing_sources})
lowerdeck_add_folders(lowerdeck_cli_flags cli/scripts cli/experiments)
target_compile_options(lowerdeck_cli_flags PRIVATE ${light_optimization})
target_compile_definitions(lowerdeck_cli_flags PRIVATE "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(lowerdeck_cli_flags
  PUBLIC lowerdeck_options nlohmann_json::nlohmann_json ZLIB::ZLIB)

add_executable(lowerdeck-cli)
lowerdeck_add_folders(lowerdeck-cli cli EXCEPT ${parsing})
target_link_libraries(lowerdeck-cli PRIVATE lowerdeck_cli_flags)
