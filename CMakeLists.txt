cmake_minimum_required(VERSION 3.25)
project(Lowerdeck VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(Dependencies)
include(Resources)
include(Window)

add_subdirectory(compiler_core)
add_subdirectory(device_connectors)
add_subdirectory(translations)
add_subdirectory(views)
add_subdirectory(app)

add_subdirectory(tests/drivers)
add_subdirectory(tests/fuzz)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
