# Programs that drive the real window, for ./run bench, ./run sanitize and ./run screenshots.
add_library(window_driver STATIC EXCLUDE_FROM_ALL driver.cpp)
target_link_libraries(window_driver PUBLIC lowerdeck_gui)
target_compile_options(window_driver PUBLIC ${light_optimization})
foreach(name run_action time_deploy time_graph time_steps stress_window take_screenshots
  picture_pages)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(${name} PRIVATE window_driver)
endforeach()
add_executable(use_library EXCLUDE_FROM_ALL use_library.cpp)
target_link_libraries(use_library PRIVATE lowerdeck_core)
