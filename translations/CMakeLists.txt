find_program(LRELEASE NAMES lrelease lrelease-qt6 HINTS /usr/lib/qt6/bin REQUIRED)

set(folder "${CMAKE_BINARY_DIR}/share/lowerdeck-translations")
file(MAKE_DIRECTORY "${folder}")
add_custom_target(translations)
foreach(language de zh_CN)
  add_custom_command(
    OUTPUT "${folder}/${language}.qm"
    COMMAND "${LRELEASE}" -silent "${CMAKE_CURRENT_SOURCE_DIR}/${language}.ts" -qm "${folder}/${language}.qm"
    DEPENDS ${language}.ts
    VERBATIM)
  target_sources(translations PRIVATE "${folder}/${language}.qm")
endforeach()
install(DIRECTORY "${folder}" DESTINATION share)
