#include "app/workbench/experiments/trials.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>

#include "app/workbench/deploy/simulators.h"
#include "app/workbench/diagnosis/diagnosis.h"
#include "app/workbench/scoring/own_scorer.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/data_stamp.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

constexpr std::string_view journalFormat = "lowerdeck-search-result";

Result<RunResult> readJournalEntry(const Path& path) {
    const Json file = LD_TRY(readJsonFile(path));
    LD_TRY(requireFormat(file, journalFormat, 1));
    return runResultFromJson(file.value("result", Json()));
}

/// What makes two searches the same one. The limits are no part of it.
Hash searchKey(const Build& start, const DeviceInfo& device, const SearchOptions& options) {
    Hash data = hashOf(jsonText(toJson(options.data, "/")), DataStamp(options.data).hash());
    const ScoringOptions& scoring = options.scoring;
    if (const Result<Command> scorer = scorerCommand(scoring); !scoring.scorer.empty() && scorer) {
        data = hashOf(data, DataStamp({.location = scorer->program}).hash());
        for (const std::string& word : scorer->arguments) {
            const Path file = scorer->workingFolder / word;
            if (requireReadableFile(file))
                data = hashOf(data, DataStamp({.location = file}).hash());
        }
    }
    Recipe recipe = start.recipe;
    recipe.maxRam = recipe.maxFlash = std::nullopt;
    return hashOf(data, identityOf(start.plan), jsonText(toJson(recipe, "/")), device.name,
                  device.processor, device.chip, options.threads, options.score, scoring.task,
                  scoring.topK, scoring.scorer);
}

Hash timingKey(const Build& build, Hash occasion) {
    return hashOf("time", identityOf(build.plan), roomOf(build.recipe).ram, occasion);
}

bool measuresLoss(const Score& score) {
    return score.kind <= ScoreKind::Snr || score.kind == ScoreKind::FloatSsim;
}

Result<Score> scoreNamed(const RunResult& result, const std::string& key) {
    std::vector<std::string> known;
    for (const Score& score : scoresOf(result.accuracy.value())) {
        if (!measuresLoss(score)) continue;
        if (key.empty() || score.key == key) return score;
        known.push_back(score.key);
    }
    return wrongCall("the data gives no score '{}'; it gives {}", key, joined(known));
}

}  // namespace

Hash identityOf(const Plan& plan) {
    Hash hash = 0;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& node = plan.graph[id];
        const Backend* backend = plan.placements[id].backend;
        if (const Tensor* value = plan.graph.constant(id)) hash = hashOf(hash, *value);
        hash = hashOf(hash, node.key, node.type.dtype, node.type.order,
                      node.type.quantization.value_or(Quantization()),
                      backend != nullptr ? backend->name() : "");
    }
    return hash;
}

Trials::Trials(Builder& builder, Device& device, const SearchOptions& options, std::stop_token stop,
               Path journal)
    : builder_(builder),
      device_(device),
      options_(options),
      progress_{std::move(stop)},
      journal_(std::move(journal)) {}

Result<Trials> Trials::prepare(Builder& builder, const BuildPtr& start, Device& device,
                               const SearchOptions& options, const Progress& progress) {
    const DeviceInfo info = LD_TRY(device.probe(progress));
    const Hash key = searchKey(*start, info, options);
    Trials trials(builder, device, options, progress.stop,
                  LD_TRY(cacheFolder()) / "searches" / fmt::format("{:016x}", key));
    if (!options.resume) trials.discardJournal();
    // A board or a vendor's simulator would take minutes over each candidate's samples.
    trials.scoresOnDevice_ = info.local && runsNatively(*start);
    trials.timesOnDevice_ = trials.scoresOnDevice_ || (!info.interpretsGraph && !info.local);
    trials.boards_ = info.boards;
    LD_TRY(trials.split(*start));
    trials.firstSample_ = LD_TRY(trials.parts_[0]->read(0));
    LD_TRY(progress.report("Running the float model"));
    LD_TRY(trials.scoreFloatModel(*start));
    return trials;
}

void Trials::discardJournal() const {
    std::error_code gone;
    std::filesystem::remove_all(journal_, gone);
}

/// Every fourth sample or clip is held out; of a sequence, the last quarter.
Result<void> Trials::split(const Build& start) {
    constexpr std::size_t minSamples = 8;
    const std::shared_ptr<DataSet> all = LD_TRY(openSamples(start, options_.data));
    const std::size_t count = all->size();
    if (count < minSamples)
        return fail("a search needs {} samples or more, not {}", minSamples, count);
    std::array<std::vector<std::size_t>, 2> indices;
    const std::vector<std::size_t> clips = all->facts().clipStarts;
    for (std::size_t index = 0; index < count; ++index) {
        bool held = start.plan.graph.updates.empty() ? index % 4 == 3 : index >= count - count / 4;
        if (clips.size() >= 4)
            held = (std::ranges::upper_bound(clips, index) - clips.begin()) % 4 == 0;
        indices.at(held ? 1 : 0).push_back(index);
    }
    parts_ = {chosenSamples(all, indices[0]), chosenSamples(all, indices[1])};
    warnings_ = all->warnings();
    return {};
}

Result<void> Trials::scoreFloatModel(const Build& start) {
    Build floats = start;
    floats.plan = {.graph = start.model->graph};
    for (const Part part : {Part::Searched, Part::HeldOut}) {
        const RunResult result = LD_TRY(simulateWithLibTorch(floats, scoringOn(part), progress_));
        floatScores_.at(indexOf(part)) = LD_TRY(scoreNamed(result, options_.score));
    }
    return {};
}

DeployOptions Trials::scoringOn(Part part) const {
    DeployOptions options{.data = options_.data,
                          .threads = options_.threads,
                          .warmUpRuns = 0,
                          .timedRuns = 0,
                          .profile = false,
                          .samples = parts_.at(indexOf(part)),
                          .scoring = options_.scoring};
    options.scoring.againstReport.clear();
    options.scoring.againstFloat = isAmong<std::string_view>(
        options_.score, {"agreement", "neighbour_recall", "snr_db", "ssim_to_float"});
    return options;
}

Result<double> Trials::lossOf(const RunResult& scored, Part part) const {
    const Score& exact = floatScores_.at(indexOf(part));
    const double value = LD_TRY(scoreNamed(scored, exact.key)).value;
    if (exact.kind == ScoreKind::Snr) return 100 * std::pow(10, -value / 20);
    if (!exact.lowerIsBetter()) return (exact.value - value) * (exact.isUpToOne() ? 100 : 1);
    // An error has the target's unit, so its growth counts in percent.
    return (value - exact.value) * (exact.inPercent() ? 1 : 100 / std::max(exact.value, 1e-30));
}

Result<RunResult> Trials::runOneSample(const Build& finished, int timedRuns, Device& board) const {
    const DeployOptions options{.threads = options_.threads,
                                .timedRuns = timedRuns,
                                .timingBudget = std::chrono::milliseconds(300),
                                .profile = false,
                                .samples = heldSamples({firstSample_})};
    return deploy(finished, board, options, progress_);
}

Path Trials::journalEntry(Hash key) const {
    return journal_ / fmt::format("{:016x}.json", key);
}

/// It must answer, and still run what it ran before.
Result<void> Trials::requireDevice() {
    LD_TRY(device_.probe(progress_));
    if (ranBefore_)
        LD_TRY(
            runOneSample(*LD_TRY(builder_.finishIfInstalled(ranBefore_, progress_)), 0, device_));
    return {};
}

Trials::Outcome Trials::once(Hash key, const Work& work) {
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    const Path entry = journalEntry(key);
    if (const Result<RunResult> stored = readJournalEntry(entry)) {
        ++recalled_;
        return results_[key] = *stored;
    }
    if (refused_.contains(key)) return std::nullopt;
    Result<RunResult> result = work();
    if (!result && result.error().kind == ErrorKind::Failure) {
        if (const Result<void> there = requireDevice(); !there) {
            if (there.error().kind == ErrorKind::Cancelled) return there.error();
            return fail("the search has stopped with {} results kept, and goes on if started again",
                        results_.size())
                .because(there.error());
        }
        result = work();
    }
    if (!result) {
        if (result.error().kind != ErrorKind::Failure) return result.error();
        refused_.insert(key);
        warnings_.push_back(warning("a candidate was left out").because(result.error()));
        return std::nullopt;
    }
    result->log.clear();
    if (result->estimate) result->estimate->nodes.clear();
    LD_TRY(createFolders(journal_));
    const Json file{{"format", journalFormat}, {"version", 1}, {"result", toJson(*result)}};
    LD_TRY(writeFileAtomically(entry, std::vector{Bytes::own(jsonText(file))}, Durability::Cached));
    return results_[key] = *std::move(result);
}

Trials::Outcome Trials::score(const BuildPtr& build, Part part) {
    return once(hashOf("score", identityOf(build->plan), part), [&]() -> Result<RunResult> {
        if (scoresOnDevice_ || part == Part::HeldOut) {
            const BuildPtr finished = LD_TRY(builder_.finishIfInstalled(build, progress_));
            Result<RunResult> result = deploy(*finished, device_, scoringOn(part), progress_);
            if (result ? result->accuracy.has_value()
                       : result.error().kind != ErrorKind::MissingTool)
                return result;
        }
        return simulateWithLibTorch(*build, scoringOn(part), progress_);
    });
}

Trials::Outcome Trials::time(const BuildPtr& build, Hash occasion) {
    const Hash key = timingKey(*build, occasion);
    Outcome timed = once(key, [&]() -> Result<RunResult> {
        const BuildPtr finished = LD_TRY(builder_.finishIfInstalled(build, progress_));
        if (finished->missingTool &&
            (roomOf(build->recipe).program > 0 || options_.minimize == Objective::Flash))
            return fail("the program's size is not known").because(*finished->missingTool);
        if (!timesOnDevice_) {
            return RunResult{.programBytes = finished->program.size(),
                             .arenaBytes = finished->plan.memory.arenaSize,
                             .estimate = costOf(finished->plan),
                             .ramBytes = ramOn(roomOf(finished->recipe), finished->memory)};
        }
        if (auto ahead = timedAhead_.extract(key)) return std::move(ahead.mapped());
        return runOneSample(*finished, DeployOptions().timedRuns, device_);
    });
    if (timed && *timed && timesOnDevice_) ranBefore_ = build;
    return timed;
}

/// Whatever fails here is left to `time`, which tries again and says why.
Result<void> Trials::timeAhead(std::span<const BuildPtr> builds, Hash occasions) {
    if (boards_ < 2) return {};
    std::vector<Hash> keys;
    std::vector<BuildPtr> finished;
    for (const BuildPtr& build : builds) {
        for (Hash occasion = 0; occasion < occasions; ++occasion) {
            const Hash key = timingKey(*build, occasion);
            if (timedAhead_.contains(key) || refused_.contains(key) || isAmong(key, keys) ||
                pathExists(journalEntry(key)))
                continue;
            if (const Result<BuildPtr> made = builder_.finishIfInstalled(build, progress_)) {
                keys.push_back(key);
                finished.push_back(*made);
            }
        }
    }
    std::mutex mutex;
    const auto timeOn = [&](Device& board, std::size_t index) -> Result<void> {
        Result<RunResult> timed = runOneSample(*finished[index], DeployOptions().timedRuns, board);
        if (timed) {
            const std::scoped_lock lock(mutex);
            timedAhead_[keys[index]] = *std::move(timed);
        } else {
            LD_TRY(board.probe(progress_));  // only a lost board is the farm's concern
        }
        return {};
    };
    if (!keys.empty()) static_cast<void>(device_.spread(keys.size(), timeOn, progress_));
    return progress_.report({});
}

Trials::Outcome Trials::timeAtBest(const BuildPtr& build) {
    constexpr Hash occasions = 4;
    LD_TRY(timeAhead({&build, 1}, occasions));
    std::optional<RunResult> best = LD_TRY(time(build));
    for (Hash occasion = 1; occasion < occasions && best && best->latency &&
                            best->latency->provenance == Provenance::Measured;
         ++occasion) {
        std::optional<RunResult> again = LD_TRY(time(build, occasion));
        if (again && again->latency && again->latency->medianMs < best->latency->medianMs)
            best = std::move(again);
    }
    return best;
}

}  // namespace lowerdeck
