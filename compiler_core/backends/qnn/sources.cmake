lowerdeck_add_folders(lowerdeck_core backends/qnn)
lowerdeck_add_schema(lowerdeck_core qnn
  "${LOWERDECK_EXECUTORCH}/backends/qualcomm/serialization/qc_compiler_spec.fbs")
