add_library(lowerdeck_views STATIC)
lowerdeck_add_folders(lowerdeck_views . style graph charts panels)
lowerdeck_use_qt(lowerdeck_views)
lowerdeck_precompile(lowerdeck_views ${LOWERDECK_WIDGET_HEADERS})
target_link_libraries(lowerdeck_views
  PUBLIC lowerdeck_core Qt6::Widgets
  PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 PkgConfig::graphviz "${GRAPHVIZ_DOT_LAYOUT}")
