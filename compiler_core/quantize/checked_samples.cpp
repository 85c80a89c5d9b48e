#include "compiler_core/quantize/checked_samples.h"

namespace lowerdeck {

Result<Sample> readChecked(DataSet& data, std::size_t index, const Graph& graph) {
    Sample sample = LD_TRY(data.read(index));
    if (!sample.label || graph.outputs.empty()) return sample;
    const std::optional<ClassLayout> layout = classLayoutOf(graph[graph.outputs[0]].type);
    if (!layout || elementCount(sample.label->shape()) != layout->rows * layout->pixels)
        return sample;
    for (const std::int64_t label : sample.label->elements<std::int64_t>()) {
        if (label >= 0 && label < layout->classes) continue;
        if (layout->pixels > 1 && label == unlabelledPixel) continue;
        if (label == layout->classes && layout->pixels == 1) {
            return fail(
                "{} has the label {}, but the model's classes are 0 to {}; if labels count from 1, "
                "give --first-label 1",
                sample.name, label, label - 1);
        }
        return fail("{} has the label {}, but the model's classes are 0 to {}", sample.name, label,
                    layout->classes - 1);
    }
    return sample;
}

}  // namespace lowerdeck
