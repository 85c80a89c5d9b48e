lowerdeck_add_folders(lowerdeck_core backends/neutron)
lowerdeck_add_schema(lowerdeck_core neutron "${CMAKE_CURRENT_LIST_DIR}/tflite.fbs")
