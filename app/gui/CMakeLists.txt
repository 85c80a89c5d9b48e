# All but main.cpp is a library, so that tests drive the real window.
add_library(lowerdeck_gui STATIC launch.cpp)
lowerdeck_add_folders(lowerdeck_gui . devices experiments EXCEPT main.cpp launch.cpp)
lowerdeck_use_qt(lowerdeck_gui)
target_link_libraries(lowerdeck_gui PUBLIC lowerdeck_document lowerdeck_views PRIVATE lowerdeck_options)
set_source_files_properties(launch.cpp main.cpp
  PROPERTIES COMPILE_DEFINITIONS "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")

add_executable(lowerdeck main.cpp)
lowerdeck_use_qt(lowerdeck)
target_link_libraries(lowerdeck PRIVATE lowerdeck_gui)
