#include "app/cli/reports/accuracy_reports.h"
#include "app/cli/reports/table.h"

namespace lowerdeck::cli {
namespace {

std::string snrText(const std::optional<Gap>& gap) {
    return gap ? decibelText(gap->snrDb()) : "";
}

std::string ownText(const LayerError& row) {
    if (!row.own) return {};
    const std::optional<double> steps = row.own->steps();
    return steps ? counted(static_cast<std::size_t>(std::min(*steps, 1e15)), "step")
                 : fmt::format("{:.2g}", row.own->difference.maxAbsoluteError);
}

std::string percentText(std::optional<double> percent) {
    return percent ? fmt::format("{:.2f}%", *percent) : "";
}

std::string_view referenceTitle(Reference reference) {
    switch (reference) {
        case Reference::Simulation: return "the simulation";
        case Reference::CpuKernels: return "the same quantization on CPU kernels";
        case Reference::Float: return "the float model";
        case Reference::OtherRecipe: break;
    }
    return "the other recipe";
}

std::string sideText(const Comparison::Side& side) {
    return fmt::format("{}, {}", printable(side.ranOn), toString(side.provenance));
}

}  // namespace

std::string decibelText(double snrDb) {
    return snrDb >= highestSnrDb ? "exact" : fmt::format("{:.1f}", snrDb);
}

std::string asText(const LayersReport& report) {
    const LayerErrors& errors = report.errors;
    Table table("llllrrrrrrl", {"layer", "operator", "runs on", "type", "alone", "simulated",
                                "device", "vs sim.", "own error", "clipped", ""});
    for (const LayerError& row : errors.layers) {
        table.add({row.layer.name, row.layer.op, row.layer.backend,
                   std::string(toString(row.layer.dtype)), snrText(row.alone),
                   snrText(row.simulated), snrText(row.device), snrText(row.deviceToSimulated),
                   ownText(row), percentText(row.clippedPercent),
                   row.miscomputed ? "miscomputed" : ""});
    }
    Table legend("ll");
    legend.add({"alone", "SNR against float, had the layer's inputs been exact; simulated"});
    legend.add({"simulated", "SNR against float, with all the error that came before"});
    if (!errors.device.empty()) {
        legend.add({"device",
                    fmt::format("the same on {}; {}", errors.device, toString(errors.provenance))});
        legend.add({"vs sim.", "SNR of the device against the simulation"});
        legend.add(
            {"own error", "the device's largest, against that layer simulated on its inputs"});
    }
    return fmt::format("{}: error by layer on {}, in dB\n\n{}\n{}", printable(report.model),
                       counted(errors.samples, "sample"), table.text(), legend.text());
}

std::string asText(const RankingReport& report) {
    const Ranking& ranking = report.ranking;
    const std::size_t shown = std::min(ranking.layers.size(), report.maxRows);
    Table table("rlllrrr",
                {"", "layer", "operator", "module", "output SNR", "of noise", "classes changed"});
    for (std::size_t i = 0; i < shown; ++i) {
        const auto& [layer, cost] = ranking.layers[i];
        table.add({std::to_string(i + 1), layer.name, layer.op, layer.module,
                   decibelText(cost.snrDb()),
                   percentText(ranking.percentOfNoise(ranking.layers[i])),
                   percentText(cost.classes.percent())});
    }
    table.add({"", "the whole build", "", "", decibelText(ranking.whole.snrDb()), "",
               percentText(ranking.whole.classes.percent())});
    const std::string what = report.rounded == "everything"
                                 ? "it alone is"
                                 : fmt::format("its {} alone are", report.rounded);
    std::string text = fmt::format(
        "{}: what each layer costs when {} quantized, in dB against float; simulated on {}\n\n{}",
        printable(report.model), what, counted(ranking.sampleCount, "sample"), table.text());
    if (shown < ranking.layers.size()) {
        text += fmt::format("\nThese are the costliest {} of {}; --top shows more.\n", shown,
                            ranking.layers.size());
    }
    return text;
}

std::string asText(const CompareReport& report) {
    const Comparison& comparison = report.comparison;
    std::string text = printable(report.model);
    if (comparison.samples > 0) {
        text += fmt::format(" ({}) against {} ({}), on {}", sideText(comparison.subject),
                            referenceTitle(report.reference), sideText(comparison.reference),
                            counted(comparison.samples, "sample"));
    }
    text += "\n\n";
    for (const Check& check : comparison.checks) {
        text += fmt::format("  {}  {}\n", check.passed ? "ok  " : "MISS",
                            printable(check.finding.message()));
        if (check.place) {
            text += fmt::format("        worst on {}, out{}\n", printable(check.place->sampleName),
                                check.place->output);
        }
        if (check.divergence) {
            text += fmt::format("        first layer that diverges: {}\n",
                                printable(describe(*check.divergence).message()));
        }
    }
    return text;
}

}  // namespace lowerdeck::cli
