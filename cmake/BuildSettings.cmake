# Language level, warnings, build speed, and the helpers that every folder uses.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

# Designated initializers may leave members at their defaults, which GCC 12 would warn about.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)

set(LOWERDECK_SANITIZER "" CACHE STRING "address or thread")
if(LOWERDECK_SANITIZER)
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
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${CMAKE_SOURCE_DIR}"
    "CCACHE_SLOPPINESS=pch_defines,time_macros" "${CCACHE}")
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Adds every source and header in the named folders (not their subfolders) to a target.
function(lowerdeck_add_folders target)
  foreach(folder IN LISTS ARGN)
    file(GLOB files CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    target_sources(${target} PRIVATE ${files})
  endforeach()
endfunction()

# Qt's and GoogleTest's headers take most of a file's time, so a target parses them once.
# clang-tidy does without, and so notices a missing include.
function(lowerdeck_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map>
    <memory> <optional> <set> <span> <stop_token> <variant> <vector> <fmt/format.h> ${ARGN})
  target_compile_options(${target} PRIVATE -fpch-preprocess)
endfunction()
set(LOWERDECK_WIDGET_HEADERS <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QKeyEvent>
  <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QTimer> <QToolButton> <QTreeView>)

# Generates <name>_generated.h from a FlatBuffers schema, for `#include <PREFIX/...>`.
function(lowerdeck_add_schema target prefix schema)
  cmake_path(GET schema STEM LAST_ONLY name)
  set(root "${CMAKE_BINARY_DIR}/generated")
  set(header "${root}/${prefix}/${name}_generated.h")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${FLATC}" --cpp --scoped-enums --reflect-names --no-warnings
      -o "${root}/${prefix}" "${schema}"
    DEPENDS "${schema}"
    COMMENT "Generating ${prefix}/${name}_generated.h"
    VERBATIM)
  target_sources(${target} PRIVATE "${header}")
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()
