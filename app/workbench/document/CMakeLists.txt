lowerdeck_add_layer(document ./** USES workbench jobs)
lowerdeck_use_qt(lowerdeck_document)
target_link_libraries(lowerdeck_document PUBLIC Qt6::Gui)
