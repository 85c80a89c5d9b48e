#include "compiler_core/data/records.h"

#include <cmath>
#include <map>
#include <numbers>
#include <random>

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

std::vector<std::size_t> chooseRecords(const Records& records, std::size_t wanted,
                                       const DataRequest& request) {
    const DataSource& source = request.source;
    std::vector<std::size_t> chosen;
    if (source.seed) {
        std::mt19937_64 engine(*source.seed);
        for (std::size_t i = 0; chosen.size() < wanted; ++i) {
            if (engine() % (records.count - i) < wanted - chosen.size()) chosen.push_back(i);
        }
        return chosen;
    }
    const bool isSequence = request.hints.hasState && !records.countFrames;
    const bool takesFirst = source.pick ? source.pick == Pick::First : isSequence;
    const std::size_t count = takesFirst ? wanted : records.count;
    for (std::size_t i = 0; i < wanted; ++i) {
        const std::size_t first = i * count / wanted;
        const std::size_t length = (i + 1) * count / wanted - first;
        // Where the classes take turns, even steps could meet the same one every time.
        const double shift =
            records.groupedByClass ? 0 : std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
        chosen.push_back(first + static_cast<std::size_t>(shift * static_cast<double>(length)));
    }
    return chosen;
}

Result<void> splitIntoFrames(Records& records, const DataRequest& request) {
    if (const auto limit = request.source.limit; limit && std::cmp_less(*limit, records.count))
        records.keep(chooseRecords(records, *limit, request));
    std::vector<std::size_t>& starts = records.facts.clipStarts;
    records.count = 0;
    for (const std::string& name : records.names) {
        starts.push_back(records.count);
        records.count += LD_TRY_IN(fail("'{}'", name), records.countFrames(name));
    }
    records.read = [readClip = std::move(records.read), starts, clip = Record(),
                    held = starts.size()](std::size_t index) mutable -> Result<Record> {
        const std::size_t wanted = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
        if (wanted != held) clip = LD_TRY(readClip(wanted));
        held = wanted;
        Record record = clip;
        const std::size_t frame = record.frame.emplace(index - starts[wanted]);
        const auto cut = [&](Tensor& frames) {
            const std::size_t bytes = frames.bytes().size() / frames.shape()[0];
            frames = {frames.dtype(), Shape(frames.shape().begin() + 1, frames.shape().end()),
                      frames.bytes().slice(frame * bytes, bytes)};
        };
        if (std::cmp_greater_equal(frame, record.values[0].shape()[0]))
            return fail("it is shorter than its header says");
        cut(record.values[0]);
        if (record.target) cut(*record.target);
        return record;
    };
    return {};
}

Result<std::vector<Path>> pairByName(Records& records, const Path& folder,
                                     std::span<const std::string> files, bool asMasks) {
    const auto stemOf = [](const Path& file) {
        return (file.parent_path() / file.stem()).native();
    };
    std::map<std::string, Path> byName;
    for (const std::string& file : files) byName.emplace(stemOf(file), folder / file);
    std::vector<std::string> paired;
    std::vector<Path> partners;
    for (const std::string& name : records.names) {
        auto found = byName.find(stemOf(name));
        if (found == byName.end() && asMasks) found = byName.find(stemOf(name) + "_mask");
        if (found == byName.end()) continue;
        paired.push_back(name);
        partners.push_back(found->second);
    }
    const std::size_t all = records.names.size();
    if (paired.empty()) {
        const std::string& first = records.names.front();
        return asMasks
                   ? fail("'{}' has no mask for any image, such as '{}.png'", folder, stemOf(first))
                   : fail("'{}' has no target for any sample, such as '{}'", folder, first);
    }
    if (const std::size_t left = all - paired.size(); left > 0) {
        records.warnings.push_back(
            asMasks ? warning("{} of {} images have no mask, and were left out", left, all)
                    : warning("{} of {} files have no target, and were left out", left, all));
    }
    records.names = std::move(paired);
    return partners;
}

Result<std::optional<Detector>> detectorFor(const DataRequest& request) {
    const std::vector<TensorSpec>& outputs = request.hints.outputs;
    if (!request.source.head || outputs.empty()) return likelyDetector(request.inputs, outputs);
    return LD_TRY(detectorOf(request.inputs, outputs, request.source.head));
}

Preprocessing pixelPreprocessing(const DataRequest& request) {
    Preprocessing result = request.source.preprocessing;
    if (!request.hints.preprocessing) return result;
    const Preprocessing& model = *request.hints.preprocessing;
    if (!result.scale) result.scale = model.scale;
    if (result.mean.empty()) result.mean = model.mean;
    if (result.std.empty()) result.std = model.std;
    if (result.resize.empty()) result.resize = model.resize;
    if (result.crop.empty()) result.crop = model.crop;
    if (!result.interpolation) result.interpolation = model.interpolation;
    return result;
}

}  // namespace lowerdeck
