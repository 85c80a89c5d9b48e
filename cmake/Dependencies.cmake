# Finds what ./run installs. Set the cache variables to use other copies.

if(NOT "$ENV{XDG_DATA_HOME}" STREQUAL "")
  set(data_home "$ENV{XDG_DATA_HOME}")
else()
  set(data_home "$ENV{HOME}/.local/share")
endif()
set(LOWERDECK_ENV "${data_home}/lowerdeck/env" CACHE PATH "A Python environment with PyTorch")
set(LOWERDECK_EXECUTORCH "${data_home}/lowerdeck/executorch-1.6.0/executorch"
    CACHE PATH "The executorch folder of ExecuTorch's wheel")
set(LOWERDECK_OLDEST_EXECUTORCH "${data_home}/lowerdeck/executorch-1.5.1/executorch"
    CACHE PATH "The same for the oldest supported runtime, which only tests use")
set(LOWERDECK_ARM64_EXECUTORCH "${data_home}/lowerdeck/executorch-1.6.0-aarch64/executorch"
    CACHE PATH "The same for arm64 boards")
set(LOWERDECK_SCIKIT_LEARN "${data_home}/lowerdeck/scikit-learn"
    CACHE PATH "A folder with scikit-learn and what it imports, which only tests use")
set(LOWERDECK_JUDGES "${data_home}/lowerdeck/judges"
    CACHE PATH "A Python environment with tools/packages/judges.pip, which only tests use")
set(LOWERDECK_OTHER_PYTORCH "${data_home}/lowerdeck/other-pytorch"
    CACHE PATH "A Python environment with another PyTorch and Jupyter, which only tests use")
set(LOWERDECK_BOARD_TOOLS "${data_home}/lowerdeck/board-tools"
    CACHE PATH "A Python environment with tools/packages/board-tools.pip, which only tests use")
set(LOWERDECK_TOSA_TOOLS "${data_home}/lowerdeck/tosa-tools-2026.11.0/tosa_tools"
    CACHE PATH "The tosa_tools folder of the tosa-tools wheel")
set(LOWERDECK_ONNX "${data_home}/lowerdeck/onnx-1.24.0/onnx"
    CACHE PATH "A folder with onnx.proto")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_library(MIMALLOC mimalloc REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(liblzma REQUIRED IMPORTED_TARGET liblzma)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(data_formats REQUIRED IMPORTED_TARGET
  libjpeg libpng libtiff-4 libwebp libwebpdemux libexif sndfile speexdsp yaml-cpp pugixml)
find_package(wxWidgets 3.2 REQUIRED COMPONENTS base)  # decodes text files; no widget is used
add_library(wxBase INTERFACE IMPORTED)
target_include_directories(wxBase INTERFACE ${wxWidgets_INCLUDE_DIRS})
target_compile_definitions(wxBase INTERFACE ${wxWidgets_DEFINITIONS})
target_link_libraries(wxBase INTERFACE ${wxWidgets_LIBRARIES})
find_program(FLATC flatc REQUIRED)

set(LOWERDECK_PYTHON "${LOWERDECK_ENV}/bin/python")
include(LibTorch)
