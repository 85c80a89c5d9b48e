// Prints the firmware's rows of compiler_core/backends/cortex_m/rates.cpp: fit_instructions
// [ROUNDS]. Each round counts the kernel calls of about a hundred single layers in QEMU.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compiler_core/backends/cortex_m/instruction_count.h"
#include "compiler_core/backends/cortex_m/rates.h"
#include "compiler_core/base/text.h"
#include "tests/compiler_core/backends/cortex_m/support/corstone.h"
#include "tests/drivers/single_layers.h"

namespace lowerdeck::test {
namespace {

using cortex_m::Loops;
using cortex_m::Rates;

struct Observation {
    Loops loops;
    double instructions = 0;
    double logging = 0;  // of those
};
using Observations = std::map<std::string, std::vector<Observation>>;

Observations observe(unsigned rounds) {
    std::vector<std::uint64_t> counts;
    Corstone board([&](std::uint64_t count) { counts.push_back(count); });
    Observations seen;
    for (unsigned seed = 0; seed < rounds; ++seed) {
        for (const SingleLayer& layer : singleLayers(seed)) {
            Recipe recipe = layer.onPortableKernels ? Recipe{.target = "cpu"} : firmwareRecipe();
            recipe.precision = layer.quantized ? schemes::a8w8 : schemes::fp32;
            if (layer.channelsLast) recipe.dimOrder = DimOrder::ChannelsLast;
            recipe.ranges = RangeMethod::MinMax;
            const Model model = modelWithRandomWeights(layer.text);
            const Samples inputs = randomSamples(model.graph, 1, seed);
            const Plan plan = must(planFor(model, recipe, inputs));
            // Float layers have their own turn, at sizes that take less time.
            if (!layer.onPortableKernels && !refusalsIn(plan).empty()) continue;
            counts.clear();
            board.run(plan, inputs);
            for (std::size_t i = 0; i < plan.method.instructions.size(); ++i) {
                Loops loops = cortex_m::loopsOf(plan.method, plan.method.instructions[i], true);
                const std::string path(std::exchange(loops.path, {}));
                const double logging = cortex_m::loggingOf(plan.method.instructions[i]);
                seen[path].push_back({loops, static_cast<double>(counts.at(i)), logging});
            }
        }
    }
    return seen;
}

/// The rates, none negative, with the least squared relative error, by coordinate descent.
Rates fit(const std::vector<Observation>& seen) {
    constexpr std::size_t terms = 1 + cortex_m::maxLoops;
    constexpr int sweeps = 20'000;
    using Vector = std::array<double, terms>;
    std::array<Vector, terms> products{};
    Vector sums{};
    for (const Observation& each : seen) {
        Vector row{1};
        std::ranges::copy(each.loops.trips, row.begin() + 1);
        for (double& term : row) term /= each.instructions;
        for (std::size_t i = 0; i < terms; ++i) {
            sums[i] += row[i] * (1 - each.logging / each.instructions);
            for (std::size_t j = 0; j < terms; ++j) products[i][j] += row[i] * row[j];
        }
    }
    Vector found{};
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t i = 0; i < terms; ++i) {
            if (products[i][i] == 0) continue;
            const double reached =
                std::inner_product(found.begin(), found.end(), products[i].begin(), 0.0);
            found[i] = std::max(0.0, found[i] + (sums[i] - reached) / products[i][i]);
        }
    }
    Rates rates{found[0]};
    std::copy(found.begin() + 1, found.end(), rates.trip.begin());
    return rates;
}

void printRow(const std::string& path, const std::vector<Observation>& seen) {
    const Rates rates = fit(seen);
    std::vector trip(rates.trip.begin(), rates.trip.end());
    for (double& rate : trip) rate = std::round(100 * rate) / 100;
    while (!trip.empty() && trip.back() == 0) trip.pop_back();
    fmt::print("    {{\"{}\", {{{:.0f}, {{{}}}}}}},\n", path, rates.call, fmt::join(trip, ", "));

    std::vector<double> errors;
    errors.reserve(seen.size());
    for (const Observation& each : seen)
        errors.push_back(100 *
                         std::abs((rates.of(each.loops) + each.logging) / each.instructions - 1));
    std::ranges::sort(errors);
    fmt::print(stderr, "{:<50}{:5} calls, median error {:4.1f}%, worst {:4.1f}%\n", path,
               seen.size(), errors[errors.size() / 2], errors.back());
}

}  // namespace
}  // namespace lowerdeck::test

int main(int argc, char** argv) {
    using namespace lowerdeck;
    const std::optional<unsigned> rounds = argc > 1 ? toNumber<unsigned>(argv[1]) : 24;
    if (!rounds || argc > 2) {
        fmt::print(stderr, "usage: fit_instructions [ROUNDS]\n");
        return 2;
    }
    try {
        for (const auto& [path, seen] : test::observe(*rounds)) test::printRow(path, seen);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
    return 0;
}
