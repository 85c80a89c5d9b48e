# The document uses it too, and needs no widgets.
add_library(lowerdeck_jobs STATIC)
lowerdeck_add_folders(lowerdeck_jobs jobs)
lowerdeck_use_qt(lowerdeck_jobs)
target_link_libraries(lowerdeck_jobs PUBLIC lowerdeck_base Qt6::Core)

add_library(lowerdeck_views STATIC)
lowerdeck_add_folders(lowerdeck_views . style graph charts panels export)
lowerdeck_use_qt(lowerdeck_views)
add_dependencies(lowerdeck_views translations)
target_link_libraries(lowerdeck_views
  PUBLIC lowerdeck_core lowerdeck_jobs Qt6::Widgets
  PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 PkgConfig::graphviz "${GRAPHVIZ_DOT_LAYOUT}")
