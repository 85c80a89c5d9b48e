# All but main.cpp is a library, so that tests drive the real window.
lowerdeck_add_layer(gui ./** EXCEPT main.cpp USES document views options)
lowerdeck_use_qt(lowerdeck_gui)
set_source_files_properties(main.cpp
  PROPERTIES COMPILE_DEFINITIONS "LOWERDECK_VERSION=\"${PROJECT_VERSION}\"")

add_executable(lowerdeck main.cpp)
lowerdeck_use_qt(lowerdeck)
target_link_libraries(lowerdeck PRIVATE lowerdeck_gui)
