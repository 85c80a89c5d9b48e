#include "app/workbench/document/preview.h"

namespace lowerdeck {

Result<DataPreview> previewData(const DataSource& source, std::span<const TensorSpec> inputs,
                                const DataHints& hints, std::size_t count,
                                const Progress& progress) {
    const std::unique_ptr<DataSet> data = LD_TRY(openDataSet(source, inputs, hints));
    DataPreview preview{.size = data->size(), .labelled = data->labelled()};
    for (std::size_t index = 0; index < std::min(count, preview.size); ++index) {
        LD_TRY(progress.report("reading samples", index, count));
        preview.samples.push_back(LD_TRY(data->read(index)));
    }
    preview.classNames = data->classNames();
    preview.warnings = data->warnings();
    return preview;
}

}  // namespace lowerdeck
