# All but main.cpp is a library, so that tests drive the real window.
file(GLOB gui_files CONFIGURE_DEPENDS *.cpp *.h devices/*.cpp devices/*.h
  experiments/*.cpp experiments/*.h)
list(FILTER gui_files EXCLUDE REGEX "/main\\.cpp$")
add_library(lowerdeck_gui STATIC ${gui_files})
lowerdeck_use_qt(lowerdeck_gui)
lowerdeck_precompile(lowerdeck_gui ${LOWERDECK_WIDGET_HEADERS})
target_link_libraries(lowerdeck_gui PUBLIC lowerdeck_document lowerdeck_views PRIVATE lowerdeck_options)
# CLI11 is slow to optimize.
set_source_files_properties(launch.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(launch.cpp main.cpp
  PROPERTIES COMPILE_DEFINITIONS "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")

add_executable(lowerdeck main.cpp)
lowerdeck_use_qt(lowerdeck)
target_link_libraries(lowerdeck PRIVATE lowerdeck_gui)
