# The `LibTorch` target, from conda-forge's PyTorch or from PyTorch's own wheel.

file(GLOB torch_package "${LOWERDECK_ENV}/lib/python3.*/site-packages/torch")
list(TRANSFORM torch_package APPEND "/lib" OUTPUT_VARIABLE torch_package_libraries)
list(TRANSFORM torch_package APPEND "/include" OUTPUT_VARIABLE torch_package_headers)
find_path(TORCH_LIBRARY_DIR libtorch_cpu.so
  PATHS "${LOWERDECK_ENV}/lib" ${torch_package_libraries} NO_DEFAULT_PATH REQUIRED)
find_path(TORCH_INCLUDE_DIR ATen/core/Tensor.h
  PATHS "${LOWERDECK_ENV}/include" ${torch_package_headers} NO_DEFAULT_PATH REQUIRED)

# The environment has its own fmt, zlib and more. Only what is linked into this folder is exposed.
set(torch_view "${CMAKE_BINARY_DIR}/libtorch")
set(cxx_runtime "${CMAKE_BINARY_DIR}/lib/lowerdeck/cxx")
file(MAKE_DIRECTORY "${torch_view}/include" "${cxx_runtime}")
foreach(folder ATen c10 caffe2 torch)
  file(CREATE_LINK "${TORCH_INCLUDE_DIR}/${folder}" "${torch_view}/include/${folder}" SYMBOLIC)
endforeach()

set(torch_libraries "${TORCH_LIBRARY_DIR}/libtorch_cpu.so" "${TORCH_LIBRARY_DIR}/libc10.so")
foreach(runtime libstdc++.so.6 libgcc_s.so.1)  # conda-forge's build needs its own, newer ones
  if(EXISTS "${TORCH_LIBRARY_DIR}/${runtime}")
    file(CREATE_LINK "${TORCH_LIBRARY_DIR}/${runtime}" "${cxx_runtime}/${runtime}" SYMBOLIC)
    list(APPEND torch_libraries "${TORCH_LIBRARY_DIR}/${runtime}")
  endif()
endforeach()

# Passed as raw flags to fix the search order: the C++ runtime, the system, and only then the rest
# of the environment.
if(NOT system_libraries)
  set(system_libraries "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
endif()
list(TRANSFORM torch_libraries PREPEND "-Wl,")
add_library(LibTorch INTERFACE IMPORTED)
target_include_directories(LibTorch INTERFACE "${torch_view}/include")
target_link_options(LibTorch INTERFACE
  "-Wl,-rpath,${cxx_runtime}:${system_libraries}:${TORCH_LIBRARY_DIR}"
  "-Wl,-rpath-link,${TORCH_LIBRARY_DIR}"
  ${torch_libraries})
