# The programs find all they need from their own place, so the build tree is laid out as a package
# is, with links.

function(lowerdeck_link_into_build source place)
  cmake_path(GET place PARENT_PATH folder)
  file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/${folder}")
  file(CREATE_LINK "${source}" "${CMAKE_BINARY_DIR}/${place}" SYMBOLIC)
endfunction()

lowerdeck_link_into_build("${PROJECT_SOURCE_DIR}/resources" share/lowerdeck)
lowerdeck_link_into_build("${LOWERDECK_ENV}" lib/lowerdeck/python)
lowerdeck_link_into_build("${LOWERDECK_EXECUTORCH}" lib/lowerdeck/executorch)
lowerdeck_link_into_build("${PROJECT_SOURCE_DIR}/compiler_core/api/lowerdeck" include/lowerdeck)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lib/cmake/Lowerdeck/LowerdeckConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
