#include "tests/compiler_core/backends/ethos_u/expected_reasons.h"

#include <algorithm>
#include <vector>

namespace lowerdeck::test {

std::string_view expectedReason(std::string_view model, Where where) {
    struct Row {
        std::string_view reason;
        Where from;
        std::vector<std::string_view> models;
    };
    static const std::vector<Row> rows{
        {"an average pool's batch is 2; Ethos-U55 allows up to 1",
         Where::U55,
         {"adaptive_avg_pool", "adaptive_avg_pool_decomposed", "avg_pool1d", "avg_pool_sparse"}},
        {"can only repeat pixels",
         Where::U55,
         {"resize_bilinear", "resize_bilinear_corners", "resize_bilinear_to_point"}},
        {"too far for integers", Where::U85, {"additive_mask", "attention_causal"}},
        {"far outside its input's range", Where::U85, {"pad_far_outside"}},
        {"its weights are not constant", Where::U85, {"conv2d_computed_weights"}},
        {"quantizing does the clamp", Where::U85, {"empty_parts", "unused_input"}},
        {"too steep near 0", Where::U85, {"powers"}},
        {"part of a division, root or logarithm",
         Where::U85,
         {"batch_norm_no_statistics", "divide", "group_norm", "group_norm_decomposed",
          "instance_norm", "logsumexp", "masked_mean", "mish", "normalize", "normalize_zero_row",
          "rms_norm", "softsign", "variance"}},
        {"must share with its input", Where::U85, {"pools_clamped_beyond_their_input"}},
        {"a pool's dilation is 2", Where::FloatTosa, {"max_pool_dilated"}},
        {"it has a tensor of 7 dimensions", Where::FloatTosa, {"rank_seven"}},
        {"Lowerdeck does not write aten::",
         Where::FloatTosa,
         {"argmax",
          "attention_decomposed_form_decomposed",
          "attention_masked",
          "avg_pool_divisor",
          "constant_mask",
          "conv2d_reflect",
          "cumsum",
          "embedding",
          "erf",
          "flip",
          "fold",
          "gather",
          "half",
          "half_layers",
          "hidden_views",
          "hidden_views_decomposed",
          "in_place_scattered",
          "infinities_stay_in_place",
          "integers",
          "log_of_power",
          "log_sigmoid",
          "log_softmax",
          "masks",
          "max_pool_indices",
          "narrow_indices",
          "power",
          "remainder",
          "resize_nearest_uneven",
          "shifts",
          "slice_odd_step",
          "softplus",
          "state_swapped",
          "state_swapped_decomposed",
          "threshold",
          "topk",
          "trap_index_arithmetic",
          "trap_mutable_buffer",
          "triu",
          "unfold"}},
    };
    for (const Row& row : rows) {
        if (where >= row.from && std::ranges::count(row.models, model) > 0) return row.reason;
    }
    return {};
}

}  // namespace lowerdeck::test
