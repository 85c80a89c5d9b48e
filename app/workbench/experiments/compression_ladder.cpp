#include "app/workbench/experiments/compression_ladder.h"

#include <nlohmann/json.hpp>
#include <numeric>
#include "app/workbench/experiments/trials.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {
namespace {

/// By lever. The noise of pruning is foretold too low, and that of sparsity too high.
constexpr std::array firstDecibels{18.0, 22.0, 13.0};

constexpr std::array rungCounts{
    std::pair("coarse", &Rung::coarse), std::pair("pruned", &Rung::pruned),
    std::pair("low_rank", &Rung::lowRank), std::pair("sparse", &Rung::sparse)};

Result<Rung> readRung(const Path& file, Degree degree) {
    const Json json = LD_TRY(readJsonFile(file));
    Rung rung{LD_TRY(tunedWeightsFromJson(json.value("tuned", Json()), "/")), degree};
    LD_TRY(readMember(json, "noise", rung.noise));
    for (const auto& [key, count] : rungCounts) LD_TRY(readMember(json, key, rung.*count));
    LD_TRY(requireReadableFile(rung.tuned.file));
    return rung;
}

}  // namespace

Result<void> CompressionLadder::climb(const RungJudge& judge, const Progress& progress) {
    constexpr double strideDb = 4;
    constexpr std::size_t maxRungs = 5;
    std::map<double, std::optional<std::size_t>> rungs;  // by their predicted SNR
    Lever lever{};
    double bestWorth = -HUGE_VAL;
    for (const Lever each : leversFor(*LD_TRY(findTarget(build_->recipe.target)), objective_)) {
        const double firstDb = firstDecibels.at(static_cast<std::size_t>(each));
        const Rung rung = LD_TRY(rungAt({each, firstDb}, progress));
        const std::optional<std::size_t> tried = LD_TRY(judge.evaluate(rung));
        const double worth = tried ? judge.savingOf(*tried) / std::sqrt(rung.noise) : -HUGE_VAL;
        if (worth <= bestWorth) continue;
        bestWorth = worth;
        lever = each;
        rungs = {{firstDb, tried}};
    }
    if (rungs.empty()) return {};
    const auto firstAccurate = [&] {
        return std::ranges::find_if(
            rungs, [&](const auto& rung) { return rung.second && judge.isAccurate(*rung.second); });
    };
    while (rungs.size() < maxRungs) {
        const auto accurate = firstAccurate();
        double next = rungs.rbegin()->first + strideDb;
        if (accurate != rungs.end())
            next = accurate == rungs.begin()
                       ? accurate->first - strideDb
                       : std::midpoint(std::prev(accurate)->first, accurate->first);
        rungs[next] = LD_TRY(judge.evaluate(LD_TRY(rungAt({lever, next}, progress))));
    }
    if (distillationSteps(build_->model->graph) == 0) return {};
    const auto accurate = firstAccurate();
    return climbDistilled(
        {lever, accurate != rungs.end() ? accurate->first : rungs.rbegin()->first}, judge,
        progress);
}

/// Distillation is slow, so it gets two tries beyond the rung that is accurate without it.
Result<void> CompressionLadder::climbDistilled(Degree accurate, const RungJudge& judge,
                                               const Progress& progress) {
    constexpr double usualGainDb = 2;
    Degree degree{accurate.lever, accurate.decibels - usualGainDb, true};
    const std::optional<std::size_t> tried =
        LD_TRY(judge.evaluate(LD_TRY(rungAt(degree, progress))));
    degree.decibels += tried && judge.isAccurate(*tried) ? -usualGainDb : usualGainDb / 2;
    LD_TRY(judge.evaluate(LD_TRY(rungAt(degree, progress))));
    return {};
}

Result<Rung> CompressionLadder::rungAt(Degree degree, const Progress& progress) {
    const Path file =
        journal_ / (hashText(hashOf("rung", identityOf(build_->plan), objective_, degree.lever,
                                    degree.decibels, degree.isDistilled)) +
                    ".json");
    if (Result<Rung> known = readRung(file, degree)) return known;
    if (!compressor_) {
        data_ = LD_TRY(openFloatSamples(*build_, build_->recipe.calibration.value()));
        compressor_.emplace(LD_TRY(Compressor::create(
            {*build_->model, *build_->statistics, build_->recipe, build_->plan, *data_}, objective_,
            progress)));
    }
    Compression made =
        LD_TRY(compressor_->compress(degree.lever, noiseAt(degree.decibels), progress));
    if (degree.isDistilled) made = LD_TRY(compressor_->distilled(std::move(made), progress));
    Rung rung{LD_TRY(cacheTuning(made.tuning)),
              degree,
              noiseAt(made.snrDb),
              made.coarse,
              made.pruned,
              made.lowRank,
              made.sparse};
    Json json{{"tuned", toJson(rung.tuned, "/")}, {"noise", rung.noise}};
    for (const auto& [key, count] : rungCounts) json[key] = rung.*count;
    LD_TRY(createFolders(journal_));
    LD_TRY(writeJsonFile(file, json));
    return rung;
}

}  // namespace lowerdeck
