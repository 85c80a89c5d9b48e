# The simulator itself, which needs no runtime. Arithmetic wraps as it does on the NPU, and GCC
# vectorizes the inner loops only at -O3.
file(GLOB sources CONFIGURE_DEPENDS npu/*.cpp)
add_library(lowerdeck_npu STATIC)
lowerdeck_add_units(lowerdeck_npu npu ${sources})
target_include_directories(lowerdeck_npu PRIVATE "${repository}")
target_compile_options(lowerdeck_npu PRIVATE -fwrapv -fopenmp-simd -O3)
set_target_properties(lowerdeck_npu PROPERTIES POSITION_INDEPENDENT_CODE ON)

lowerdeck_add_plugin(ethos_u)
target_link_libraries(lowerdeck_ethos_u_plugin PRIVATE lowerdeck_npu)

add_executable(run-partition tool/main.cpp)
target_include_directories(run-partition PRIVATE "${repository}")
target_link_libraries(run-partition PRIVATE lowerdeck_npu ${CMAKE_DL_LIBS})
set_target_properties(run-partition PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/lib/lowerdeck")
add_dependencies(lowerdeck-runner run-partition)
