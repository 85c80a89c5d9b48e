#include "compiler_core/repair/check_samples.h"

#include <map>
#include <numeric>

#include "compiler_core/diagnose/samples.h"
#include "compiler_core/repair/plan_work.h"
#include "compiler_core/tune/batches.h"

namespace lowerdeck {
namespace {

constexpr std::size_t fewestHeldBack = 4;

std::size_t affordable(double budget, const Graph& floats, std::size_t least) {
    constexpr std::size_t maxSamples = 64;
    const auto count = static_cast<std::size_t>(budget / effortOf(floats));
    const std::size_t fitting = std::max(samplesThatFit(floats, floats.outputs), fewestHeldBack);
    return std::min(std::clamp(count, least, maxSamples), fitting);
}

std::vector<std::size_t> spreadOver(std::span<const std::size_t> all, std::size_t count) {
    std::vector<std::size_t> chosen(std::min(count, all.size()));
    for (std::size_t i = 0; i < chosen.size(); ++i)
        chosen[i] = all[(2 * i + 1) * all.size() / (2 * chosen.size())];
    return chosen;
}

}  // namespace

CheckSamples CheckSamples::of(std::size_t count, const Graph& floats) {
    constexpr std::size_t maxFitted = 128;
    const std::size_t judged = affordable(2e10, floats, 8);
    std::vector<std::size_t> all(floats.updates.empty() ? count : std::min(count, 4 * judged));
    std::iota(all.begin(), all.end(), 0);
    if (!floats.updates.empty() || count < 2 * fewestHeldBack) return {all, all};
    CheckSamples samples{spreadOver(all, std::clamp(count / 3, fewestHeldBack, judged))};
    std::erase_if(all, [&](std::size_t index) {
        return std::ranges::binary_search(samples.heldBack, index);
    });
    all = spreadOver(all, std::min(maxFitted, 2 * samplesThatFit(floats, {})));
    // Some steps take only the first few, and sets are often sorted by class.
    for (const std::size_t i : shuffledIndices(all.size(), 0)) samples.fitted.push_back(all[i]);
    return samples;
}

std::vector<std::size_t> CheckSamples::firstLook(const Graph& floats) const {
    return floats.updates.empty() ? spreadOver(heldBack, affordable(2e9, floats, 6)) : heldBack;
}

Result<std::vector<Sample>> readSamplesAt(DataSet& data, std::span<const std::size_t> indices) {
    // Data sets are read fastest in their own order.
    std::map<std::size_t, Sample> read;
    for (const std::size_t index : indices) read[index];
    for (auto& [index, sample] : read) sample = LD_TRY(data.read(index));
    return transformed<Sample>(indices, [&](std::size_t index) { return read.at(index); });
}

}  // namespace lowerdeck
