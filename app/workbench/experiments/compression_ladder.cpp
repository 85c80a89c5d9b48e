#include "app/workbench/experiments/compression_ladder.h"

#include <nlohmann/json.hpp>
#include "app/workbench/experiments/trials.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {
namespace {

constexpr std::array rungCounts{
    std::pair("coarse", &Rung::coarse), std::pair("pruned", &Rung::pruned),
    std::pair("low_rank", &Rung::lowRank), std::pair("sparse", &Rung::sparse)};

Result<Rung> readRung(const Path& file) {
    const Json json = LD_TRY(readJsonFile(file));
    Rung rung{LD_TRY(tunedWeightsFromJson(json.value("tuned", Json()), "/"))};
    LD_TRY(readMember(json, "noise", rung.noise));
    for (const auto& [key, count] : rungCounts) LD_TRY(readMember(json, key, rung.*count));
    LD_TRY(requireReadableFile(rung.tuned.file));
    return rung;
}

}  // namespace

Result<Rung> CompressionLadder::rungAt(Lever lever, double decibels, const Progress& progress) {
    const Path file =
        journal_ /
        (hashText(hashOf("rung", identityOf(build_->plan), objective_, lever, decibels)) + ".json");
    if (Result<Rung> known = readRung(file)) return known;
    if (!compressor_) {
        data_ = LD_TRY(openFloatSamples(*build_, build_->recipe.calibration.value()));
        compressor_.emplace(LD_TRY(Compressor::create(
            {*build_->model, *build_->statistics, build_->recipe, build_->plan, *data_}, objective_,
            progress)));
    }
    const Compression made = LD_TRY(compressor_->compress(lever, noiseAt(decibels), progress));
    Rung rung{LD_TRY(cacheTuning(made.tuning)),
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
