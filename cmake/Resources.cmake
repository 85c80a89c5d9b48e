# The programs look for resources at ../share/lowerdeck, so the build tree has them there too.

file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/resources" "${CMAKE_BINARY_DIR}/share/lowerdeck" SYMBOLIC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/"
  DESTINATION share/lowerdeck PATTERN __pycache__ EXCLUDE)

file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/generated/workbench/python.h" @ONLY CONTENT [[
#pragma once

namespace lowerdeck {
inline constexpr const char* ownPython = R"(@LOWERDECK_PYTHON@)";
inline constexpr const char* ownExecutorch = R"(@LOWERDECK_EXECUTORCH@)";
}
]])
