#pragma once

#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/base/staged_folder.h"

namespace lowerdeck::cli {

/// The files of a run as Qualcomm's examples leave them, in the program's physical order and type:
/// input_SAMPLE_INDEX.raw, input_list.txt and outputs/output_SAMPLE_INDEX.raw.
class RawExchange {
public:
    RawExchange(Path folder, StagedFolder staged, Signature signature)
        : folder_(std::move(folder)),
          staged_(std::move(staged)),
          signature_(std::move(signature)) {}

    Result<void> add(std::span<const Tensor> inputs, std::span<const Tensor> outputs);
    /// Puts all files in place at once, and removes the outputs that a longer run left.
    Result<void> finish();

private:
    Path folder_;
    StagedFolder staged_;
    Signature signature_;
    std::size_t samples_ = 0;
    std::string list_;
};

}  // namespace lowerdeck::cli
