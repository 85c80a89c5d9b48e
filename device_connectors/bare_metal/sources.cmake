# The harness is exported as source, so its files are kept in the library as string literals.
file(GLOB harness_files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/../harness/lowerdeck_*")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${harness_files})
set(harness_table "")
foreach(file IN LISTS harness_files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND harness_table "{\"${name}\", R\"source(${text})source\"},\n")
endforeach()
file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/generated/harness/sources.inc"
  CONTENT "@harness_table@" @ONLY)
target_include_directories(lowerdeck_bare_metal SYSTEM PRIVATE "${CMAKE_BINARY_DIR}/generated")
