add_library(fuzzed_parsers STATIC EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(fuzzed_parsers PUBLIC lowerdeck_document
  PRIVATE lowerdeck_protocol nlohmann_json::nlohmann_json)
target_compile_options(fuzzed_parsers PUBLIC -O0)
# An object in every build, so that it is checked there too.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL driver.cpp)
target_link_libraries(fuzz_driver PUBLIC fuzzed_parsers nlohmann_json::nlohmann_json)
add_library(coverage_counters OBJECT EXCLUDE_FROM_ALL coverage.cpp)

if(LOWERDECK_SANITIZER STREQUAL address)
  # GCC reports edges through a call that libFuzzer no longer takes, so we count them for it.
  target_compile_options(coverage_counters PRIVATE -O2 -fno-sanitize=all)
  get_directory_property(core_layers DIRECTORY "${PROJECT_SOURCE_DIR}/compiler_core" BUILDSYSTEM_TARGETS)
  foreach(library IN LISTS core_layers ITEMS lowerdeck_devices lowerdeck_document)
    target_compile_options(${library} PRIVATE -fsanitize-coverage=trace-pc)
  endforeach()
  # Parsers that live in a header are compiled there.
  target_compile_options(fuzzed_parsers PRIVATE -fsanitize-coverage=trace-pc)
  target_sources(lowerdeck_base INTERFACE $<TARGET_OBJECTS:coverage_counters>)
  target_link_options(lowerdeck_base INTERFACE LINKER:--wrap=__sanitizer_cov_trace_pc)
  add_dependencies(lowerdeck_base coverage_counters)

  file(GLOB libfuzzer /usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.fuzzer-x86_64.a)
  if(libfuzzer)
    list(GET libfuzzer 0 libfuzzer)
    add_executable(fuzz EXCLUDE_FROM_ALL)
    target_link_libraries(fuzz PRIVATE fuzz_driver "${libfuzzer}")
  endif()
endif()
