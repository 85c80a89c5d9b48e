#pragma once

#include <string>
#include <vector>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// The first samples of a data set, as the model will see them.
struct DataPreview {
    std::size_t size = 0;
    bool labelled = false;
    std::vector<Sample> samples;
    std::vector<std::string> classNames;
    std::vector<Error> warnings;
};

Result<DataPreview> previewData(const DataSource& source, std::span<const TensorSpec> inputs,
                                const DataHints& hints, std::size_t count,
                                const Progress& progress = {});

}  // namespace lowerdeck
