#pragma once

#include <string>
#include <vector>

#include "app/workbench/document/opened_file.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// A few samples of a data set, as the model will see them.
struct DataPreview {
    std::size_t size = 0;
    bool labelled = false;
    std::vector<Sample> samples;
    std::vector<std::string> classNames;
    std::vector<Message> warnings;
};

/// For a model or a finished program. Raw files hold the inputs as `stored` takes them, or with
/// none their logical values.
Result<DataPreview> previewData(const DataSource& source, const OpenedFile& file,
                                const Plan* stored, std::size_t count,
                                const Progress& progress = {});

}  // namespace lowerdeck
