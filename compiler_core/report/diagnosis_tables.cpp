#include "compiler_core/report/diagnosis_tables.h"

#include "compiler_core/report/recipe_text.h"
#include "compiler_core/report/report.h"
#include "compiler_core/report/verdict_text.h"

namespace lowerdeck::report {
namespace {

Text layerCell(const Layer& layer) {
    return Text(layer.name).tipped(dotted({layer.name, layer.op, layer.module}));
}

Text gapCell(const std::optional<Gap>& gap) {
    if (!gap) return {};
    return decibels(gap->snrDb())
        .tipped(tr("Cosine %1 · largest error %2", cosine(gap->difference.cosine()),
                   number(gap->difference.maxAbsoluteError)));
}

Text ownErrorCell(const LayerError& row) {
    if (!row.own) return {};
    const Value steps = row.own->steps();
    Text size = number(steps.value_or(row.own->difference.maxAbsoluteError));
    if (steps) size = tr("%1 LSB", size).valued(steps);
    if (!row.miscomputed) return size;
    return tr("%1, miscomputed", size).valued(size.value).marked(Mark::Error);
}

Text divergenceCell(const std::optional<Divergence>& divergence) {
    if (!divergence) return {};
    const std::string& name = divergence->layer.name;
    return (divergence->miscomputed ? tr("%1, miscomputed", name)
                                    : dotted({name, decibels(divergence->gap.snrDb())}))
        .tipped(sentence(describe(*divergence)));
}

Json gapJson(const std::optional<Gap>& gap) {
    if (!gap) return {};
    const Difference& difference = gap->difference;
    return {{"snr_db", difference.snrDb()},
            {"cosine", difference.cosine()},
            {"max_abs_error", difference.maxAbsoluteError},
            {"mean_abs_error", difference.meanAbsoluteError()},
            {"max_steps", orNull(gap->steps())},
            {"not_finite", difference.notFinite}};
}

Json sideJson(const Comparison::Side& side) {
    if (side.ranOn.empty()) return {};
    return {{"ran_on", side.ranOn}, {"provenance", toString(side.provenance)}};
}

}  // namespace

Json layerJson(const Layer& layer) {
    return {{"name", layer.name},
            {"op", layer.op},
            {"module", layer.module},
            {"origins", layer.origins},
            {"backend", textOrNull(layer.backend)},
            {"dtype", toString(layer.dtype)}};
}

Table layerTable(const LayerErrors& errors) {
    Table table{.columns = {{tr("Layer")},
                            {tr("Module")},
                            {.title = tr("Operator"), .secondary = true},
                            {.title = tr("Runs on"), .secondary = true},
                            {.title = tr("Type"), .secondary = true},
                            {tr("This layer only"),
                             {},
                             tr("SNR against float when only this layer is rounded; simulated")},
                            {tr("Simulated"),
                             {},
                             tr("SNR against float, with the error of all layers before it")},
                            {tr("Device"), {}, tr("The device's values against float")},
                            {tr("Device vs simulation"),
                             {},
                             tr("SNR of the device's values against the simulation's")},
                            {tr("Largest device error"),
                             {},
                             tr("Against this layer simulated on the device's own inputs. An LSB "
                                "is one step of the integer type.")},
                            {tr("Clipped"), "clipped_percent"}},
                .wideColumn = 1,
                .sortsByRow = true};
    for (const LayerError& row : errors.layers) {
        table.add({layerCell(row.layer), row.layer.module, row.layer.op,
                   backendTitle(row.layer.backend), toString(row.layer.dtype), gapCell(row.alone),
                   gapCell(row.simulated), gapCell(row.device), gapCell(row.deviceToSimulated),
                   ownErrorCell(row), percent(row.clippedPercent)});
    }
    return table;
}

Table rankingTable(const Ranking& ranking) {
    Table table{.columns = {{tr("Layer")},
                            {tr("Module")},
                            {tr("Score"), "score_db"},
                            {tr("Output SNR"), "snr_db"},
                            {tr("Of noise"), "noise_percent"},
                            {tr("Classes changed"), "changed_percent"},
                            {tr("Samples"), "samples"},
                            {tr("Source")}},
                .wideColumn = 1,
                .sortsByRow = true};
    for (const RankedLayer& row : ranking.layers) {
        table.add({layerCell(row.layer), row.layer.module, decibels(row.cost.scoreDb()),
                   decibels(row.cost.snrDb()), share(ranking.percentOfNoise(row)),
                   percent(row.cost.classes.percent()), row.cost.samples,
                   row.cost.estimated ? Text(Provenance::Estimated) : Text()});
    }
    return table;
}

Table checkTable(std::span<const Check> checks) {
    Table table{.columns = {{tr("Result")},
                            {tr("Check"), "message"},
                            {tr("Worst on"), "sample_name"},
                            {tr("Output")},
                            {tr("First layer that diverges")}},
                .wideColumn = 1};
    for (const Check& check : checks) {
        const std::optional<Check::Place>& place = check.place;
        Row& row = table.add(
            {check.passed ? tr("Met").marked(Mark::Check) : tr("Missed").marked(Mark::Error),
             sentence(check.finding), place ? place->sampleName : Text(),
             place ? fmt::format("out{}", place->output) : "", divergenceCell(check.divergence)});
        if (!check.finding.origin.empty()) row.origins = {check.finding.origin};
    }
    return table;
}

Report layersReport(const std::string& model, const LayerErrors& errors) {
    Table table = layerTable(errors);
    Json layers = rowsJson(table);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const LayerError& row = errors.layers[index];
        layers[index].update(layerJson(row.layer));
        layers[index].update({{"alone", gapJson(row.alone)},
                              {"simulated", gapJson(row.simulated)},
                              {"device", gapJson(row.device)},
                              {"device_to_simulated", gapJson(row.deviceToSimulated)},
                              {"own", gapJson(row.own)},
                              {"miscomputed", row.miscomputed}});
    }
    const Table outputs = partTable(errors.outputs);
    Text title = phrase("%1: SNR by layer on %2", {model, samples(errors.samples)});
    if (!errors.device.empty())
        title = phrase("%1; the device is %2, %3", {title, errors.device, errors.provenance});
    return {title,
            {{{}, std::move(table)}, {"The outputs against float, simulated", outputs}},
            {{"model", model},
             {"samples", errors.samples},
             {"outputs", rowsJson(outputs)},
             {"device", sideJson({errors.device, errors.provenance})},
             {"layers", std::move(layers)}},
            errors.warnings};
}

Report rankingReport(const std::string& model, const Ranking& ranking, Rounded rounded,
                     std::size_t maxRows) {
    const std::string what =
        std::array{"everything", "weights", "activations"}.at(static_cast<std::size_t>(rounded));
    Section section{{}, rankingTable(ranking)};
    Json layers = rowsJson(section.table);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        layers[index].update(layerJson(ranking.layers[index].layer));
        layers[index]["estimated"] = ranking.layers[index].cost.estimated;
    }
    if (layers.size() > maxRows) {
        section.table.rows.resize(maxRows);
        section.notes = {phrase("These are the costliest %1 of %2; --top shows more.",
                                {maxRows, layers.size()})};
    }
    const OutputCost& whole = ranking.whole;
    section.table.add({"the whole build",
                       {},
                       decibels(whole.scoreDb()),
                       decibels(whole.snrDb()),
                       {},
                       percent(whole.classes.percent())});
    return {phrase("%1: what each layer costs when %2 quantized, against float; simulated on %3",
                   {model,
                    rounded == Rounded::Everything ? "it alone is" : "its " + what + " alone are",
                    samples(ranking.sampleCount)}),
            {std::move(section)},
            {{"model", model},
             {"samples", ranking.sampleCount},
             {"provenance", toString(Provenance::Simulated)},
             {"rounded", what},
             {"whole",
              {{"score_db", whole.scoreDb()},
               {"snr_db", whole.snrDb()},
               {"changed_percent", orNull(whole.classes.percent())}}},
             {"layers", std::move(layers)}},
            ranking.warnings};
}

Report comparisonReport(const std::string& model, const Comparison& comparison,
                        std::string_view reference) {
    Section section{{}, checkTable(comparison.checks)};
    Json checks = rowsJson(section.table);
    for (std::size_t index = 0; index < checks.size(); ++index) {
        const Check& check = comparison.checks[index];
        Json& json = checks[index];
        json.update({{"check", toString(check.kind)},
                     {"passed", check.passed},
                     {"value", check.value},
                     {"limit", check.limit},
                     {"sample", check.place ? Json(check.place->sample) : Json()},
                     {"output", check.place ? Json(check.place->output) : Json()},
                     {"layer", nullptr}});
        if (const std::optional<Divergence>& divergence = check.divergence) {
            json["layer"] = layerJson(divergence->layer);
            json["layer"].update(
                {{"miscomputed", divergence->miscomputed}, {"error", gapJson(divergence->gap)}});
            section.notes.push_back(
                phrase("The first layer that diverges is %1", {describe(*divergence)}));
        }
    }
    const std::map<std::string_view, const char*> titles{
        {"simulation", "the simulation"},
        {"cpu", "the same quantization on CPU kernels"},
        {"float", "the float model"},
        {"recipe", "the other recipe"}};
    const auto& [tested, other] = std::tie(comparison.tested, comparison.reference);
    Json otherJson = sideJson(other);
    if (!otherJson.is_null()) otherJson["kind"] = reference;
    return {comparison.samples == 0
                ? model
                : phrase("%1 (%2, %3) against %4 (%5, %6), on %7",
                         {model, tested.ranOn, tested.provenance, titles.at(reference), other.ranOn,
                          other.provenance, samples(comparison.samples)}),
            {std::move(section)},
            {{"model", model},
             {"passed", comparison.misses() == 0},
             {"samples", comparison.samples},
             {"device", sideJson(tested)},
             {"reference", std::move(otherJson)},
             {"checks", std::move(checks)}},
            comparison.warnings};
}

}  // namespace lowerdeck::report
