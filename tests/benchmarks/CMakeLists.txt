# Programs that time the real window. Only ./run bench builds them.
add_executable(time_deploy EXCLUDE_FROM_ALL time_deploy.cpp)
target_link_libraries(time_deploy PRIVATE lowerdeck_gui)
