# Language level, warnings, build speed, and the helpers that every folder uses.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

# Designated initializers may leave members at their defaults, which GCC 12 would warn about.
# Another compiler than CI's has other warnings, which must not stop a user's build.
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13 AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER 12)
  set(strictness -Werror)
endif()
add_compile_options(-Wall -Wextra ${strictness} -Wno-missing-field-initializers)
# GCC takes a source that a unit includes for a header, whose types should not be local.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

set(LOWERDECK_SANITIZER "" CACHE STRING "address or thread")
if(NOT LOWERDECK_SANITIZER)
  # For code whose speed does not matter. Never -O0 in a program: the linker keeps one copy of each
  # template, and an unoptimized std::string or JSON parser would then serve the compiler too.
  set(light_optimization -O1)
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O0")  # the fastest to build, and it hides no access
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=${LOWERDECK_SANITIZER}")
  if(LOWERDECK_SANITIZER STREQUAL address)
    string(APPEND CMAKE_CXX_FLAGS " -fsanitize=signed-integer-overflow,integer-divide-by-zero,shift"
      ",bounds,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
  endif()
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let checkouts in different folders share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${CMAKE_SOURCE_DIR}" "${CCACHE}")
  add_compile_options("-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=")
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Headers and their templates take most of a file's time, so sources are compiled and linted in
# units of up to twelve. A name that is local to a file must therefore be unique in its layer.
option(LOWERDECK_UNITY "Compile several sources as one unit" ON)
function(lowerdeck_add_units target name)
  target_sources(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LOWERDECK_UNITY} UNITY_BUILD_MODE GROUP)
  set(sources ${ARGN})
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(LENGTH sources count)
  set(index 0)
  foreach(source IN LISTS sources)
    math(EXPR unit "${index} * ((${count} + 11) / 12) / ${count}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name}_${unit})
    math(EXPR index "${index} + 1")
  endforeach()
endfunction()

# Adds every source and header in the named folders to a target, but those whose file names follow
# EXCEPT. FOLDER/** takes its subfolders too, and they share their units.
function(lowerdeck_add_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" EXCEPT)
  foreach(folder IN LISTS given_UNPARSED_ARGUMENTS)
    if(folder MATCHES "(.*)/\\*\\*$")
      file(GLOB_RECURSE files CONFIGURE_DEPENDS "${CMAKE_MATCH_1}/*.cpp" "${CMAKE_MATCH_1}/*.h")
    else()
      file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    endif()
    foreach(name IN LISTS given_EXCEPT)
      list(FILTER files EXCLUDE REGEX "/${name}$")
    endforeach()
    string(MAKE_C_IDENTIFIER "${folder}" name)
    lowerdeck_add_units(${target} ${name} ${files})
  endforeach()
endfunction()

# The library lowerdeck_NAME, from the folders that follow. It may include only the layers that it
# USES, and theirs; lint reads that from layers.txt. Those must be declared already, so no cycle can
# arise.
file(WRITE "${CMAKE_BINARY_DIR}/layers.txt" "")
function(lowerdeck_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATE;EXCEPT")
  add_library(lowerdeck_${name} STATIC)
  lowerdeck_add_folders(lowerdeck_${name} ${layer_UNPARSED_ARGUMENTS} EXCEPT ${layer_EXCEPT})
  foreach(lower IN LISTS layer_USES)
    if(NOT TARGET lowerdeck_${lower})
      message(FATAL_ERROR "The layer ${name} uses ${lower}, which must be declared before it")
    endif()
    target_link_libraries(lowerdeck_${name} PUBLIC lowerdeck_${lower})
  endforeach()
  target_link_libraries(lowerdeck_${name} PRIVATE ${layer_PRIVATE})
  list(TRANSFORM layer_UNPARSED_ARGUMENTS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE folders)
  file(APPEND "${CMAKE_BINARY_DIR}/layers.txt" "${name}\t${layer_USES}\t${folders}\n")
endfunction()

# Generates <name>_generated.h from a FlatBuffers schema, for `#include <PREFIX/...>`.
function(lowerdeck_add_schema target prefix schema)
  cmake_path(GET schema STEM LAST_ONLY name)
  set(root "${CMAKE_BINARY_DIR}/generated")
  set(header "${root}/${prefix}/${name}_generated.h")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${FLATC}" --cpp --scoped-enums --reflect-names --no-warnings
      -I "${LOWERDECK_EXECUTORCH}/schema" -o "${root}/${prefix}" "${schema}"
    DEPENDS "${schema}"
    COMMENT "Generating ${prefix}/${name}_generated.h"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()

# Generates NAME/fields.h from a .proto: a namespace for each message and enum, and a constant for
# each number. The classes of protoc would clash with the libprotobuf that LibTorch brings.
function(lowerdeck_add_field_numbers target name schema)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${schema}")
  file(READ "${schema}" text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n *(syntax|package|option|reserved) [^;]*;" "" text "${text}")
  string(REGEX REPLACE "\n *(message|enum) " "\nnamespace " text "${text}")
  string(REGEX REPLACE "\n *oneof " "\ninline namespace one_" text "${text}")
  string(REGEX REPLACE "\n[A-Za-z0-9_. ]* ([A-Za-z0-9_]+) *= *([0-9A-Fx]+)[^;]*;"
    "\ninline constexpr int \\1 = \\2;" text "${text}")
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/generated/${name}/fields.h"
    CONTENT "#pragma once\nnamespace lowerdeck::${name}_fields {${text}}\n")
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_BINARY_DIR}/generated")
endfunction()
