lowerdeck_add_layer(workbench workbench/** EXCEPT document/.* USES core devices)
foreach(schema scalar_type bundled_program_schema)
  lowerdeck_add_schema(lowerdeck_workbench bundle
    "${LOWERDECK_EXECUTORCH}/devtools/bundled_program/schema/${schema}.fbs")
endforeach()
# With glibc's allocator, a large graph's edits take 1.6 times as long and slow down as its free
# lists scatter. A sanitizer brings its own.
if(NOT LOWERDECK_SANITIZER)
  target_link_libraries(lowerdeck_workbench INTERFACE "${MIMALLOC}")
endif()

lowerdeck_add_layer(options options USES workbench)
target_link_libraries(lowerdeck_options PRIVATE CLI11::CLI11)
target_compile_options(lowerdeck_options PRIVATE ${light_optimization})  # CLI11 is slow to optimize
target_compile_definitions(lowerdeck_options PRIVATE "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")

add_subdirectory(workbench/document)
add_subdirectory(gui)
add_subdirectory(cli)
