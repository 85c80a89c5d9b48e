#include "app/workbench/experiments/search.h"

#include <cstdlib>

#include "app/workbench/diagnosis/diagnosis.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/targets/families.h"
#include "tests/app/experiments/fixture.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

/// A chip of our own invention, so that a program's time is the same in every run. It reads the
/// program alone, and shares no figure with the search's own guesses.
std::chrono::nanoseconds timeOf(const Job& job) {
    const ProgramContents contents = must(readProgram(Bytes::join(job.program)));
    const StoredMethod& method = *must(contents.method(job.method));
    std::size_t time = 0;
    for (const StoredInstruction& instruction : method.instructions) {
        if (instruction.kind == StoredInstruction::Kind::Kernel) {
            const std::size_t each =
                instruction.name.find("convolution") != std::string::npos ? 300 : 6;
            time += 200 + each * typeOf(method[instruction.results.at(0)]).byteSize();
        }
    }
    for (const StoredDelegate& delegate : method.delegates) {
        const Graph& graph = delegate.contents->graph;
        time += 3000;
        for (const Node& node : graph.nodes) {
            if (node.isSource()) continue;
            const Shape& weights = graph[node.inputs.at(node.inputs.size() > 2 ? 1 : 0)].type.shape;
            const std::size_t depth =
                node.inputs.size() > 2 ? elementCount(weights) / weights[0] : 32;
            time += node.type.byteSize() * depth / 8;
        }
    }
    return std::chrono::nanoseconds(time);
}

Result<JobReport> runOnSteadyChip(const Job& job, const Progress& progress) {
    Job untimed = job;
    untimed.warmUpRuns = untimed.timedRuns = 0;
    JobReport report = LD_TRY(runtime().run(untimed, progress));
    if (job.timedRuns > 0) report.latencies = {timeOf(job)};
    return report;
}

std::vector<std::string> floatLayersOf(const Plan& plan) {
    std::vector<std::string> names;
    for (const Node& node : plan.graph.nodes) {
        if (node.hasWeights() && node.type.dtype != DType::Int8)
            names.push_back(displayName(plan.graph, node));
    }
    return names;
}

class Searching : public testing::Test {
protected:
    Searching() { ::setenv("XDG_CACHE_HOME", cache.path().c_str(), 1); }
    ~Searching() override { ::unsetenv("XDG_CACHE_HOME"); }

    Result<SearchResult> run(const Progress& progress = {}) {
        return search(workload.builder, workload.recipe, chip, options, progress);
    }
    static const Candidate& winnerOf(const SearchResult& found) {
        return found.candidates.at(found.winner.value());
    }

    TemporaryFolder cache;
    Workload workload{modelFolder("ruined")};
    RiggedDevice chip{runOnSteadyChip};
    SearchOptions options{.data = workload.data, .maxLoss = 8, .score = "snr_db"};
};

TEST_F(Searching, RaisesOnlyTheLayerThatInt8Ruins) {
    const SearchResult found = must(run());
    EXPECT_GT(found.candidates.front().loss, 3 * options.maxLoss);
    EXPECT_EQ(found.samples, 12);
    EXPECT_EQ(found.heldOutSamples, 4);
    const Candidate& winner = winnerOf(found);
    EXPECT_LE(winner.heldOutLoss.value(), options.maxLoss);
    const Plan plan = must(workload.builder.build(winner.recipe))->plan;
    EXPECT_THAT(floatLayersOf(plan), testing::ElementsAre("conv2d_3"));

    const Case tested = loadCase(modelFolder("ruined"));
    const Samples outputs = execute(plan, tested.inputs);
    Difference fromPyTorch;
    for (std::size_t i = 0; i < outputs.size(); ++i)
        must(fromPyTorch.add(outputs[i][0], tested.expected[i][0]));
    EXPECT_LE(100 * std::sqrt(fromPyTorch.noise / fromPyTorch.signal), options.maxLoss);
    EXPECT_TRUE(std::filesystem::is_empty(cache / "lowerdeck/searches"));
}

TEST_F(Searching, ComesWithinFivePercentOfTheBestThereIs) {
    Workload small(modelFolder("enumerable"));
    // A recipe counts if it meets the limit on the searched samples and on the held-out ones.
    const std::shared_ptr<DataSet> samples = must(openSamples(*small.build(), small.data));
    const std::array<std::shared_ptr<DataSet>, 2> parts{
        chosenSamples(samples, {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14}),
        chosenSamples(samples, {3, 7, 11, 15})};
    std::vector<std::pair<double, double>> all;  // loss and latency
    for (unsigned code = 0; code < 512; ++code) {
        Recipe recipe = small.recipe;
        if (code >= 256) recipe.dimOrder = DimOrder::ChannelsLast;
        for (unsigned layer = 0; layer < 4; ++layer) {
            const unsigned choice = code >> (2 * layer);
            for (const unsigned module : {2 * layer, 2 * layer + 1}) {
                recipe.rules.push_back({fmt::format("module:{}", module), (choice & 1U) == 0,
                                        (choice & 2U) == 0 ? schemes::a8w8 : schemes::fp32});
            }
        }
        const BuildPtr build = must(small.builder.build(recipe));
        double loss = 0;
        double latency = 0;
        for (const std::shared_ptr<DataSet>& part : parts) {
            const RunResult result = must(deploy(*build, chip,
                                                 {.data = small.data,
                                                  .profile = false,
                                                  .samples = part,
                                                  .scoring = {.againstFloat = true}}));
            loss = std::max(loss, 100 * std::pow(10, -*result.accuracy->snrDb / 20));
            latency = result.latency->medianMs;
        }
        all.emplace_back(loss, latency);
    }
    options.data = small.data;
    std::set<double> optima;
    for (int limit = 1; limit <= 16; ++limit) {
        double best = HUGE_VAL;
        for (const auto& [loss, latency] : all)
            best = loss <= limit ? std::min(best, latency) : best;
        optima.insert(best);
        options.maxLoss = limit;
        const SearchResult found = must(search(small.builder, small.recipe, chip, options));
        const double ratio = winnerOf(found).result.latency->medianMs / best;
        RecordProperty(fmt::format("limit_{}", limit),
                       fmt::format("{:.3f} in {} builds", ratio, found.builds));
        EXPECT_LE(ratio, 1.05) << "at a limit of " << limit;
        EXPECT_LT(found.builds, all.size() / 4);
    }
    EXPECT_GE(optima.size(), 4);
}

TEST_F(Searching, ALostDeviceCostsNoFinishedResult) {
    const SearchResult whole = must(run());
    const std::size_t allRuns = std::exchange(chip.runs, 0);

    std::size_t shown = 0;
    options.observer = [&](const SearchResult& soFar) {
        shown = soFar.candidates.size();
        chip.unplugged = shown == 3;
    };
    EXPECT_THAT(errorOf(run()),
                HasSubstr("6 results kept, and goes on if started again: the cable"));
    EXPECT_EQ(shown, 3);

    chip.unplugged = false;
    options.observer = {};
    const SearchResult resumed = must(run());
    EXPECT_EQ(resumed.recalled, 6);
    EXPECT_EQ(chip.runs, allRuns);
    EXPECT_EQ(winnerOf(resumed).recipe, winnerOf(whole).recipe);
    EXPECT_EQ(resumed.candidates[1].loss, whole.candidates[1].loss);
}

TEST_F(Searching, AStoppedSearchResumesUnlessItsSubjectHasChanged) {
    const auto stopEarly = [&] {
        const std::stop_source stop;
        options.observer = [&](const SearchResult&) { stop.request_stop(); };
        EXPECT_EQ(errorOf(run({stop.get_token()})), "cancelled");
        options.observer = {};
    };
    stopEarly();
    workload.recipe.ranges = RangeMethod::MinMax;
    EXPECT_EQ(must(run()).recalled, 0);
    stopEarly();
    options.maxLoss = 9;
    EXPECT_EQ(must(run()).recalled, 2);
    stopEarly();
    options.resume = false;
    EXPECT_EQ(must(run()).recalled, 0);
}

TEST_F(Searching, KeepsToMemoryOrSaysThatNothingDoes) {
    const RunResult free = winnerOf(must(run())).result;
    workload.recipe.maxFlash = free.programBytes;
    workload.recipe.maxRam = ramOf(free);
    EXPECT_LE(winnerOf(must(run())).result.programBytes, free.programBytes);

    workload.recipe.maxFlash = free.programBytes * 3 / 4;
    const SearchResult none = must(run());
    EXPECT_EQ(none.winner, std::nullopt);
    EXPECT_THAT(none.candidates, testing::Each(testing::Field(&Candidate::meetsLimits, false)));

    workload.recipe.maxFlash.reset();
    workload.recipe.maxRam = 100;
    EXPECT_EQ(must(run()).winner, std::nullopt);
}

TEST_F(Searching, TheHeldOutSamplesCanRefuteTheWinner) {
    RiggedDevice fickle([](Job job, const Progress& progress) {
        // Only programs with int8 in them, and only on the four held-out samples.
        if (job.sampleCount == 4 && Bytes::join(job.program).size() < 150'000) {
            job.takeOutputs = [take = job.takeOutputs](std::size_t index,
                                                       std::vector<Bytes> outputs) {
                outputs[0] = Bytes::own(std::vector<std::byte>(outputs[0].size()));
                return take(index, std::move(outputs));
            };
        }
        return runOnSteadyChip(job, progress);
    });
    const SearchResult found = must(search(workload.builder, workload.recipe, fickle, options));
    EXPECT_GE(winnerOf(found).result.programBytes, 150'000);
    const auto wasRefuted = [](const Candidate& each) {
        return each.heldOutLoss > 99 && !each.meetsLimits;
    };
    EXPECT_TRUE(std::ranges::any_of(found.candidates, wasRefuted));
}

TEST_F(Searching, CandidatesThatTheDeviceRefusesAreLeftOut) {
    RiggedDevice small([](const Job& job, const Progress& progress) -> Result<JobReport> {
        if (Bytes::join(job.program).size() > 95'000 || job.facts.inputs[0].channelsLast)
            return fail("it does not fit");
        return runOnSteadyChip(job, progress);
    });
    const SearchResult found = must(search(workload.builder, workload.recipe, small, options));
    EXPECT_LE(winnerOf(found).result.programBytes, 95'000);
    EXPECT_GT(found.warnings.size(), 4);
}

TEST_F(Searching, AFarmTimesCandidatesSideBySideAndFindsTheSame) {
    struct ThreeChips final : Device {
        Result<DeviceInfo> probe(const Progress& progress) override {
            DeviceInfo info = LD_TRY(whole.probe(progress));
            info.boards = 3;
            return info;
        }
        Result<JobReport> run(const Job& job, const Progress& progress) override {
            timedAlone += job.timedRuns > 0 ? 1 : 0;
            return whole.run(job, progress);
        }
        Result<void> spread(std::size_t count, const BoardWork& work,
                            const Progress& /*progress*/) override {
            widest = std::max(widest, count);
            for (std::size_t index = count; index-- > 0;) LD_TRY(work(lent, index));
            return {};
        }

        RiggedDevice whole{runOnSteadyChip};
        RiggedDevice lent{runOnSteadyChip};
        std::size_t timedAlone = 0;
        std::size_t widest = 0;
    } farm;
    const SearchResult alone = must(run());
    const SearchResult spread = must(search(workload.builder, workload.recipe, farm, options));
    EXPECT_EQ(winnerOf(spread).recipe, winnerOf(alone).recipe);
    EXPECT_EQ(spread.builds, alone.builds);
    EXPECT_GE(farm.widest, 3);
    EXPECT_GT(farm.lent.runs, farm.timedAlone);
}

TEST_F(Searching, TheUsersRulesKeepTheirSay) {
    workload.recipe.rules = {{"node:conv2d_5", {}, schemes::fp32}};
    const Plan plan = must(workload.builder.build(winnerOf(must(run())).recipe))->plan;
    EXPECT_THAT(floatLayersOf(plan), testing::IsSupersetOf({"conv2d_3", "conv2d_5"}));
}

TEST_F(Searching, AnNpuWithNoBoardGoesByItsVendorsEstimate) {
    Workload small(modelFolder("enumerable"), "ethos-u55-128");
    options.data = small.data;
    options.maxLoss = 30;
    const SearchResult found = must(search(small.builder, small.recipe, runtime(), options));
    const RunResult& winner = winnerOf(found).result;
    EXPECT_EQ(winner.latency, std::nullopt);
    EXPECT_EQ(winner.accuracy->provenance, Provenance::Simulated);
    EXPECT_EQ(found.heldOutProvenance, Provenance::Simulated);
    EXPECT_TRUE(winnerOf(found).coverage.isWhole());
    EXPECT_LT(winner.estimate.value().cycles, found.candidates.front().result.estimate->cycles);
}

}  // namespace
}  // namespace lowerdeck::test
