# What only the window needs.

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport)
find_package(QCustomPlotQt6 REQUIRED)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)
find_library(GRAPHVIZ_DOT_LAYOUT gvplugin_dot_layout PATH_SUFFIXES graphviz REQUIRED)

# Qt's `emit` and `slots` macros would collide with names in the compiler. Widgets spend their time
# inside Qt, so -O1 costs nothing that shows and compiles a third faster.
function(lowerdeck_use_qt target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_compile_definitions(${target} PUBLIC QT_NO_KEYWORDS)
  target_compile_options(${target} PRIVATE ${light_optimization})
endfunction()
