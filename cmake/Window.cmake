# What only the window needs.

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
if(LOWERDECK_PORTABLE)  # where no package has it built
  add_library(qcustomplot STATIC "${LOWERDECK_PORTABLE}/qcustomplot/qcustomplot.cpp"
    "${LOWERDECK_PORTABLE}/qcustomplot/qcustomplot.h")
  set_target_properties(qcustomplot PROPERTIES AUTOMOC ON)
  target_compile_options(qcustomplot PRIVATE -w ${light_optimization})
  target_include_directories(qcustomplot SYSTEM PUBLIC "${LOWERDECK_PORTABLE}/qcustomplot")
  target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
  add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
else()
  find_package(QCustomPlotQt6 REQUIRED)
endif()
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)
find_library(GRAPHVIZ_DOT_LAYOUT gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)

# Qt's `emit` and `slots` macros would collide with names in the compiler. Widgets spend their time
# inside Qt, so -O1 costs nothing that shows and compiles a third faster.
function(lowerdeck_use_qt target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_compile_definitions(${target} PUBLIC QT_NO_KEYWORDS)
  target_compile_options(${target} PRIVATE ${light_optimization})
endfunction()
