#include "compiler_core/metrics/answers.h"

#include <algorithm>

namespace lowerdeck {

SmallMask SmallMask::of(std::span<const std::int32_t> pixels, std::int64_t width) {
    const std::int64_t height = std::ssize(pixels) / width;
    const std::int64_t longest = std::max({width, height, std::int64_t{longestSide}});
    const std::int64_t rows = std::max<std::int64_t>(height * longestSide / longest, 1);
    const std::int64_t columns = std::max<std::int64_t>(width * longestSide / longest, 1);
    SmallMask mask{.width = static_cast<std::int32_t>(columns)};
    for (std::int64_t y = 0; y < rows; ++y) {
        const auto line = pixels.subspan((2 * y + 1) * height / (2 * rows) * width, width);
        for (std::int64_t x = 0; x < columns; ++x) {
            const std::int32_t value = line[(2 * x + 1) * width / (2 * columns)];
            if (mask.stretches.empty() || mask.stretches.back().value != value) {
                mask.stretches.push_back({value, 0});
            }
            ++mask.stretches.back().length;
        }
    }
    return mask;
}

std::vector<std::int32_t> SmallMask::pixels() const {
    std::vector<std::int32_t> all;
    for (const Stretch& stretch : stretches) all.insert(all.end(), stretch.length, stretch.value);
    return all;
}

std::vector<std::size_t> Answers::firstCalls() const {
    std::vector<std::size_t> firsts{0};
    for (const AnsweredSample& sample : samples) firsts.push_back(firsts.back() + sample.calls);
    return firsts;
}

std::string_view Answers::nameOfClass(std::int32_t number) const {
    return number >= 0 && number < std::ssize(classNames) ? classNames[number] : std::string_view();
}

std::uint16_t checkOf(const Sample& sample) {
    Hash check = hashOf(sample.inputs);
    if (sample.label) check = hashInto(check, *sample.label);
    if (sample.target) check = hashInto(check, *sample.target);
    for (const Scene& scene : sample.scenes) {
        for (const auto& [box, label, kind] : scene.objects)
            check = hashOf(check, box.left, box.top, box.right, box.bottom, label, kind);
    }
    return static_cast<std::uint16_t>(check);
}

Result<void> requireSameSample(const Answers& answers, std::size_t index, const Sample& sample) {
    if (index < answers.samples.size() && answers.samples[index].check == checkOf(sample))
        return {};
    return fail("{}, its label or its preprocessing has changed since that run", sample.name);
}

Result<void> requirePaired(const Answers& first, const Answers& second) {
    if (first.samples.size() != second.samples.size()) {
        return fail("one ran {} samples and the other {}", first.samples.size(),
                    second.samples.size());
    }
    const auto differs = std::ranges::mismatch(first.samples, second.samples, {},
                                               &AnsweredSample::check, &AnsweredSample::check)
                             .in1;
    if (differs != first.samples.end()) {
        return fail("the data, its labels or its preprocessing differ, first at {}", differs->name);
    }
    if (first.task != second.task || first.labelled != second.labelled ||
        first.rows.size() != second.rows.size()) {
        return fail("their outputs were scored as different tasks");
    }
    return {};
}

}  // namespace lowerdeck
