#include "app/workbench/document/preview.h"

#include "app/workbench/deploy/evaluation.h"

namespace lowerdeck {

Result<DataPreview> previewData(const DataSource& source, const OpenedFile& file,
                                const Plan* stored, std::size_t count, const Progress& progress) {
    const auto* opened = std::get_if<OpenedModel>(&file);
    DataHints hints = opened != nullptr ? opened->resolved->hints : DataHints();
    if (stored != nullptr) hints.storage = signatureOf(stored->graph).inputs;
    const std::unique_ptr<DataSet> data =
        LD_TRY(openDataSet(opened != nullptr ? located(source, *opened->resolved) : source,
                           inputSpecs(modelIn(file)->graph), hints));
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
