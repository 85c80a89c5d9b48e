# lib/lowerdeck/boards/<processor> holds what the first deploy over ssh puts on a Linux board: the
# runner, ExecuTorch's libraries, and in `system` those for a board whose own are too old.

add_custom_target(board-runners ALL)
set(runner_folder "${PROJECT_SOURCE_DIR}/device_connectors/runner")

function(lowerdeck_link_board_libraries kit wheel compiler loader)
  file(MAKE_DIRECTORY "${kit}/system")
  foreach(library IN LISTS LOWERDECK_RUNTIME_LIBRARIES)
    file(CREATE_LINK "${wheel}/lib/${library}" "${kit}/${library}" SYMBOLIC)
  endforeach()
  foreach(library ${loader} libc.so.6 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1
                  libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND "${compiler}" -print-file-name=${library}
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(IS_ABSOLUTE "${path}")
      file(CREATE_LINK "${path}" "${kit}/system/${library}" SYMBOLIC)
    endif()
  endforeach()
endfunction()

set(loader_x86_64 ld-linux-x86-64.so.2)
set(loader_aarch64 ld-linux-aarch64.so.1)
set(kit "${CMAKE_BINARY_DIR}/lib/lowerdeck/boards/${CMAKE_SYSTEM_PROCESSOR}")
lowerdeck_link_board_libraries("${kit}" "${LOWERDECK_EXECUTORCH}" "${CMAKE_CXX_COMPILER}"
  "${loader_${CMAKE_SYSTEM_PROCESSOR}}")
file(CREATE_LINK ../../../../bin/lowerdeck-runner "${kit}/lowerdeck-runner" SYMBOLIC)

find_program(LOWERDECK_ARM64_COMPILER aarch64-linux-gnu-g++)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 OR NOT LOWERDECK_ARM64_COMPILER
   OR NOT EXISTS "${LOWERDECK_ARM64_EXECUTORCH}")
  return()
endif()

# The runner's own CMake project, built as a user would cross-compile it.
set(kit "${CMAKE_BINARY_DIR}/lib/lowerdeck/boards/aarch64")
set(cross "${CMAKE_BINARY_DIR}/runner-aarch64")
lowerdeck_link_board_libraries("${kit}" "${LOWERDECK_ARM64_EXECUTORCH}"
  "${LOWERDECK_ARM64_COMPILER}" "${loader_aarch64}")
file(GLOB runner_files CONFIGURE_DEPENDS "${runner_folder}/*.*")
list(JOIN CMAKE_CXX_COMPILER_LAUNCHER "$<SEMICOLON>" launcher)
add_custom_command(
  OUTPUT "${kit}/lowerdeck-runner"
  COMMAND "${CMAKE_COMMAND}" -S "${runner_folder}" -B "${cross}" -G "${CMAKE_GENERATOR}"
    --log-level=WARNING -D CMAKE_SYSTEM_NAME=Linux -D CMAKE_SYSTEM_PROCESSOR=aarch64
    -D "CMAKE_CXX_COMPILER=${LOWERDECK_ARM64_COMPILER}" -D "CMAKE_CXX_COMPILER_LAUNCHER=${launcher}"
    -D "CMAKE_CXX_FLAGS=-Wall -Wextra ${strictness} -Wno-missing-field-initializers"
    -D CMAKE_SKIP_RPATH=ON -D "LOWERDECK_EXECUTORCH=${LOWERDECK_ARM64_EXECUTORCH}"
  COMMAND "${CMAKE_COMMAND}" --build "${cross}" --parallel 1
  COMMAND "${CMAKE_COMMAND}" -E copy "${cross}/lowerdeck-runner" "${kit}"
  DEPENDS ${runner_files}
  COMMENT "Building the runner for arm64 boards"
  VERBATIM)
add_custom_target(arm64-runner DEPENDS "${kit}/lowerdeck-runner")
add_dependencies(board-runners arm64-runner)
