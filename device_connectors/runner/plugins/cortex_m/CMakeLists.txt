lowerdeck_add_plugin(cortex_m)
# Accumulators wrap as they do on the core, and floats are fused only where the kernels say so.
# GCC vectorizes the inner loops only at -O3.
target_compile_options(lowerdeck_cortex_m_plugin PRIVATE -fwrapv -ffp-contract=off -O3)
