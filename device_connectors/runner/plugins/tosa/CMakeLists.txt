if(NOT EXISTS "${LOWERDECK_TOSA_TOOLS}/lib64/libtosa_reference_model_lib.a")
  message(FATAL_ERROR "'${LOWERDECK_TOSA_TOOLS}' holds no TOSA reference model. Use ./run build, or "
                      "set LOWERDECK_TOSA_TOOLS to the tosa_tools folder of the tosa-tools wheel.")
endif()

lowerdeck_add_plugin(tosa)
target_include_directories(lowerdeck_tosa_plugin SYSTEM PRIVATE
  "${LOWERDECK_TOSA_TOOLS}/include" "${LOWERDECK_TOSA_TOOLS}/include/tosa_serialization_lib")
# The archives were built with Clang, and need its OpenMP runtime, which the wheel brings.
file(GLOB openmp "${LOWERDECK_TOSA_TOOLS}.libs/libomp*.so*")
foreach(archive tosa_reference_model_lib tosa_serialization_lib flatbuffers)
  target_link_libraries(lowerdeck_tosa_plugin PRIVATE "${LOWERDECK_TOSA_TOOLS}/lib64/lib${archive}.a")
endforeach()
target_link_libraries(lowerdeck_tosa_plugin PRIVATE ${openmp} ${CMAKE_DL_LIBS})
