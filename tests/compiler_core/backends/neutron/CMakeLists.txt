lowerdeck_add_test(neutron_tests FOLDERS . LIBRARIES compiler_harness)
if(TARGET lowerdeck-runner-1.5.1)
  add_dependencies(neutron_tests lowerdeck-runner-1.5.1)
endif()

set(litert "${PROJECT_SOURCE_DIR}/device_connectors/runner/plugins/litert")
add_library(neutron_stand_in MODULE
  stand_in/backend.cpp "${litert}/interpreter.cpp" "${litert}/reshapes.cpp")
lowerdeck_use_executorch(neutron_stand_in "${LOWERDECK_EXECUTORCH}")
target_include_directories(neutron_stand_in PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(neutron_stand_in PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(neutron_stand_in PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests")
add_dependencies(neutron_tests neutron_stand_in)
