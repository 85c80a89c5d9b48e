#pragma once

#include <functional>

#include "compiler_core/base/progress.h"
#include "compiler_core/metrics/answers.h"
#include "compiler_core/recipe/setting.h"

// Why even the float model scores near chance: the data is read in another way than it was trained.

namespace lowerdeck {

/// The float model's answers on a source, and what opening it settled.
struct FloatTrial {
    Answers answers;
    DataFacts facts;
};
using FloatTrier = std::function<Result<FloatTrial>(const DataSource&)>;

struct DataAdvice {
    SettingFlags flags;  // none if nothing was found
    Message message;
};

/// Whether a classifier or a detector scores so low that its data may be misread.
bool scoresSuspiciously(const Answers& answers);

/// Tries other labels and preprocessing on a few samples. Nothing if the float model does well
/// enough. `run` is null if the labels could not be scored at all.
Result<std::optional<DataAdvice>> findAdvice(const DataSource& source, const Answers* run,
                                             const FloatTrier& tryFloat);

/// The same for a finished program, whose answers can tell only of the labels.
std::optional<DataAdvice> adviceOnLabels(const DataSource& source, const Answers& run);

}  // namespace lowerdeck
