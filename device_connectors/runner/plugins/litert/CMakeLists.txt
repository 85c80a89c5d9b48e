# LiteRT itself is loaded when the first partition is, so this builds without it.
lowerdeck_add_plugin(litert)
target_link_libraries(lowerdeck_litert_plugin PRIVATE ${CMAKE_DL_LIBS})
