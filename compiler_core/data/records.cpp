#include "compiler_core/data/records.h"

#include "compiler_core/base/ranges.h"

namespace lowerdeck {

void Records::keep(std::vector<std::size_t> indices) {
    count = indices.size();
    if (!names.empty())
        names = transformed<std::string>(indices, [&](std::size_t index) { return names[index]; });
    read = [readAny = std::move(read), indices = std::move(indices)](std::size_t index) {
        return readAny(indices[index]);
    };
}

void Records::label(std::function<Result<Tensor>(std::size_t index)> labelAt) {
    read = [readValues = std::move(read),
            labelAt = std::move(labelAt)](std::size_t index) -> Result<Record> {
        Record record = LD_TRY(readValues(index));
        record.label = LD_TRY(labelAt(index));
        return record;
    };
}

Preprocessing pixelPreprocessing(const DataRequest& request) {
    Preprocessing result = request.source.preprocessing;
    if (!request.hints.preprocessing) return result;
    const Preprocessing& model = *request.hints.preprocessing;
    // Scale, mean and std only make sense together.
    if (result.scale == 1 && result.mean.empty() && result.std.empty()) {
        result.scale = model.scale;
        result.mean = model.mean;
        result.std = model.std;
    }
    if (result.resize.empty()) result.resize = model.resize;
    if (result.crop.empty()) result.crop = model.crop;
    if (!result.interpolation) result.interpolation = model.interpolation;
    return result;
}

}  // namespace lowerdeck
