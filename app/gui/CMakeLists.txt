# All but main.cpp is a library, so that tests drive the real window.
lowerdeck_add_layer(gui ./** EXCEPT main.cpp launch.cpp USES document views options)
target_sources(lowerdeck_gui PRIVATE launch.cpp)
lowerdeck_use_qt(lowerdeck_gui)
set_source_files_properties(launch.cpp main.cpp
  PROPERTIES COMPILE_DEFINITIONS "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")

add_executable(lowerdeck main.cpp)
lowerdeck_use_qt(lowerdeck)
target_link_libraries(lowerdeck PRIVATE lowerdeck_gui)
