#include "compiler_core/api/lowerdeck/compiler.h"

#include <nlohmann/json.hpp>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/pipeline/calibration.h"
#include "compiler_core/data/saved_calls.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/import/pt2/import.h"
#include "compiler_core/quantize/tuning_file.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {

struct Compiler::Kept {
    Path file;
    Path installation;
    std::optional<Model> model;
    Recipe loadedFor;
    Statistics statistics;
    std::optional<DimOrder> readIn;  // the calibration data's, if that makes a difference
    std::vector<Error> doubts;       // about the calibration data
    VendorCache vendorCache;

    Result<void> load(const Recipe& recipe) {
        if (model && readIn.value_or(recipe.dimOrder) == recipe.dimOrder &&
            std::tie(recipe.shapes, recipe.tuned, recipe.calibration) ==
                std::tie(loadedFor.shapes, loadedFor.tuned, loadedFor.calibration))
            return {};
        Model fresh = LD_TRY(importModel(file, recipe.shapes));
        if (recipe.tuned)
            fresh.tuning = std::make_shared<const Tuning>(LD_TRY(loadTuning(*recipe.tuned)));
        model = std::move(fresh);
        loadedFor = recipe;
        statistics = {};
        readIn.reset();
        doubts.clear();
        return {};
    }

    Result<Plan> place(const Recipe& recipe) {
        Result<Plan> plan = lowerdeck::compile(*model, statistics, recipe);
        if (plan || plan.error().kind != ErrorKind::MissingStatistics) return plan;
        if (!recipe.calibration) return fail("quantizing this model needs calibration data");
        DataSource source = *recipe.calibration;
        if (source.location == exampleLocation) source.location = file;
        const auto data = LD_TRY(openCalibrationData(*model, recipe, source));
        if (data->followsStorage()) readIn = recipe.dimOrder;
        statistics = LD_TRY(calibrateFor(*model, recipe, *data, statistics));
        const Graph floats = LD_TRY(simplify(*model, recipe));
        doubts = LD_TRY(calibrationWarnings(floats, statistics, *data, *recipe.calibration));
        std::ranges::move(data->warnings(), std::back_inserter(doubts));
        return lowerdeck::compile(*model, statistics, recipe);
    }

    Result<CompiledProgram> compile(std::string_view text, const Path& folder) {
        const Result<Json> json = parseJson(text);
        if (!json) return fail("cannot read the recipe").because(json.error());
        const Recipe recipe = LD_TRY(recipeFromJson(*json, folder));
        LD_TRY(load(recipe));
        Plan plan = LD_TRY(place(recipe));
        if (awaitsVendor(plan)) {
            const Toolbox tools = LD_TRY(toolboxAt(installation));
            plan = LD_TRY(runVendorCompilers(std::move(plan), recipe, tools, vendorCache));
        }
        const Bytes bytes = Bytes::join(LD_TRY(link(plan)).pieces);
        CompiledProgram program{{bytes.span().begin(), bytes.span().end()},
                                plan.partitions.size(),
                                plan.memory.arenaSize};
        for (const auto& warnings : {model->notes, doubts, saturationWarnings(plan, statistics)}) {
            for (const Error& warning : warnings) program.warnings.push_back(warning.message());
        }
        return program;
    }
};

Compiler::Compiler(std::filesystem::path model, std::filesystem::path installation)
    : kept_(std::make_unique<Kept>()) {
    kept_->file = std::move(model);
    kept_->installation = std::move(installation);
}

Compiler::Compiler(Compiler&& other) noexcept = default;
Compiler& Compiler::operator=(Compiler&& other) noexcept = default;
Compiler::~Compiler() = default;

CompiledProgram Compiler::compile(std::string_view recipe, const std::filesystem::path& folder) {
    Result<CompiledProgram> program = kept_->compile(recipe, folder);
    if (!program) throw CompileError(program.error().message());
    return *std::move(program);
}

}  // namespace lowerdeck
