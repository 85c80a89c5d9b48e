#include "app/workbench/document/preview.h"

#include "app/workbench/deploy/evaluation.h"

namespace lowerdeck {

Result<DataPreview> previewData(const DataSource& source, const OpenedFile& file,
                                const Plan* stored, std::size_t count, const Progress& progress) {
    const auto* opened = std::get_if<OpenedModel>(&file);
    DataHints hints = opened != nullptr ? opened->resolved->hints : DataHints();
    hints = withModel(std::move(hints), *modelIn(file));
    hints.keepsSizes = !hints.bounds.empty();
    if (stored != nullptr) hints.storage = signatureOf(stored->graph).inputs;
    const std::unique_ptr<DataSet> data =
        LD_TRY(openDataSet(opened != nullptr ? located(source, *opened->resolved) : source,
                           inputSpecs(modelIn(file)->graph), hints));
    const DataFacts facts = data->facts();
    const std::vector<std::size_t>& clips = facts.clipStarts;
    DataPreview preview{.size = clips.empty() ? data->size() : clips.size(),
                        .labelled = data->labelled() || facts.hasBoxes || facts.hasTargets};
    // Files are sorted by class. Reaching the end of a packed array could take long.
    const bool spreads = facts.isAudio || facts.preprocessing.fit;
    count = std::min(count, preview.size);
    for (std::size_t shown = 0; shown < count; ++shown) {
        LD_TRY(progress.report("reading samples", shown, count));
        const std::size_t index = spreads ? shown * preview.size / count : shown;
        preview.samples.push_back(LD_TRY(data->read(clips.empty() ? index : clips[index])));
    }
    preview.classNames = data->classNames();
    preview.warnings = data->warnings();
    if (facts.doubt) preview.warnings.push_back(*facts.doubt);
    return preview;
}

}  // namespace lowerdeck
