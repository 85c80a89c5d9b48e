#include "tests/compiler_core/backends/ethos_u/expected_reasons.h"

#include <algorithm>
#include <vector>

namespace lowerdeck::test {

std::string_view expectedReason(std::string_view model, Where where) {
    using enum Where;
    struct Row {
        std::string_view reason;
        std::vector<Where> on;
        std::vector<std::string_view> models;
    };
    static const std::vector everywhere{FloatTosa, U85, U55};
    static const std::vector<Row> rows{
        {"an average pool's batch is 2; Ethos-U55 allows up to 1",
         {U55},
         {"adaptive_avg_pool", "adaptive_avg_pool_decomposed", "avg_pool1d", "avg_pool_sparse"}},
        {"the stride is 4", {U55}, {"npu_stride_4"}},
        {"Ethos-U55 has no operator for aten::",
         {U55},
         {"embedding", "npu_gather", "npu_index_select", "trap_index_arithmetic"}},
        {"it has a tensor of bool",
         {U55},
         {"attention_decomposed_form_decomposed", "attention_masked", "constant_mask",
          "npu_compared", "triu"}},
        {"too far for integers", {U55, U85}, {"additive_mask", "npu_added_mask"}},
        {"far outside its input's range", {U55, U85}, {"pad_far_outside"}},
        {"its weights are not constant", {U55, U85}, {"conv2d_computed_weights"}},
        {"quantizing does the clamp", {U55, U85}, {"empty_parts", "unused_input"}},
        {"part of a division, root or logarithm", {U55, U85}, {"masked_mean"}},
        {"must share with its input", {U55, U85}, {"pools_clamped_beyond_their_input"}},
        {"only with one constant tensor", {U55, U85}, {"constant_mask"}},
        {"a pool's dilation is 2", everywhere, {"max_pool_dilated"}},
        {"it has a tensor of 7 dimensions", everywhere, {"rank_seven"}},
        {"computes with int64",
         everywhere,
         {"gather", "state_swapped", "state_swapped_decomposed"}},
        {"computes with int64", {FloatTosa}, {"npu_added_mask"}},
        {"Lowerdeck does not write aten::",
         {FloatTosa},
         {"attention_decomposed_form_decomposed",
          "attention_masked",
          "branch",
          "branch_decomposed",
          "branch_guarded",
          "branch_nested",
          "loop_bounded",
          "constant_mask",
          "cumsum",
          "embedding",
          "erf",
          "log_sigmoid",
          "log_softmax",
          "npu_argmax",
          "npu_bytes",
          "npu_compared",
          "npu_filled_mask",
          "npu_gather",
          "npu_index_select",
          "npu_long_flip",
          "npu_spelled_curve",
          "npu_spelled_gelu",
          "power",
          "softplus",
          "trap_index_arithmetic",
          "triu"}},
        {"Lowerdeck does not write aten::",
         everywhere,
         {"argmax",
          "avg_pool_divisor",
          "fold",
          "half_layers",
          "half_rounding",
          "hidden_views",
          "hidden_views_decomposed",
          "in_place_scattered",
          "infinities_stay_in_place",
          "integers",
          "log_of_power",
          "masks",
          "max_pool_indices",
          "narrow_indices",
          "remainder",
          "shifts",
          "sort",
          "threshold",
          "topk",
          "trap_mutable_buffer"}},
    };
    for (const Row& row : rows) {
        if (std::ranges::count(row.on, where) > 0 && std::ranges::count(row.models, model) > 0)
            return row.reason;
    }
    return {};
}

}  // namespace lowerdeck::test
