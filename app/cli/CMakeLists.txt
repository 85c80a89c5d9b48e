find_package(ZLIB REQUIRED)
lowerdeck_add_layer(cli ./** EXCEPT main.cpp USES options PRIVATE ZLIB::ZLIB)
target_compile_options(lowerdeck_cli PRIVATE ${light_optimization})

add_executable(lowerdeck-cli main.cpp)
target_link_libraries(lowerdeck-cli PRIVATE lowerdeck_cli)
