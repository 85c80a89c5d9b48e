lowerdeck_add_folders(lowerdeck_core backends/ethos_u)
lowerdeck_add_schema(lowerdeck_core tosa
  "${LOWERDECK_EXECUTORCH}/backends/arm/tosa/schemas/tosa_1.0.fbs")
