add_library(lowerdeck_document STATIC)
lowerdeck_add_folders(lowerdeck_document .)
lowerdeck_use_qt(lowerdeck_document)
target_link_libraries(lowerdeck_document
  PUBLIC lowerdeck_workbench lowerdeck_jobs Qt6::Gui
  PRIVATE nlohmann_json::nlohmann_json)
