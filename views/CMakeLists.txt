# The document uses these too, and needs no widgets.
lowerdeck_add_layer(jobs jobs values USES metrics)
lowerdeck_use_qt(lowerdeck_jobs)
target_link_libraries(lowerdeck_jobs PUBLIC Qt6::Core)

lowerdeck_add_layer(views ./** EXCEPT jobs/.* values/.* USES core jobs
  PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 PkgConfig::graphviz "${GRAPHVIZ_DOT_LAYOUT}")
lowerdeck_use_qt(lowerdeck_views)
add_dependencies(lowerdeck_views translations)
target_link_libraries(lowerdeck_views PUBLIC Qt6::Widgets)
