#include <algorithm>
#include <cmath>

#include "app/cli/reports/board_text.h"
#include "app/cli/reports/build_summary.h"
#include "app/cli/reports/estimate_text.h"
#include "app/cli/reports/reports.h"
#include "app/cli/reports/score_reports.h"
#include "app/cli/reports/table.h"
#include "compiler_core/base/text.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/metrics/run_source.h"

namespace lowerdeck::cli {
namespace {

std::string firstFew(std::vector<std::string> names) {
    constexpr std::size_t most = 6;
    if (names.size() <= most) return joined(names);
    const std::size_t others = names.size() - (most - 1);
    names.resize(most - 1);
    return fmt::format("{} and {} more", joined(names), others);
}

const Target& targetOf(const Build& build) {
    return **findTarget(build.recipe.target);
}

std::string placementText(const Build& build, const BuildSummary& summary) {
    std::string text;
    for (const Backend* backend : targetOf(build).backends) {
        const auto taken = std::ranges::count(summary.nodes, backend, &NodeSummary::backend);
        const std::size_t partitions =
            std::ranges::count(build.plan.partitions, backend, &Partition::backend);
        if (text.empty()) {
            text = fmt::format("{} of {} on {}", taken, counted(summary.nodes.size(), "operator"),
                               backend->title());
        } else if (partitions > 0) {
            text += fmt::format("; {} on {}", taken, backend->title());
        }
        if (partitions > 0) text += ", in " + counted(partitions, "partition");
    }
    return text;
}

void addBuild(Table& facts, const Build& build, const BuildSummary& summary) {
    const Recipe& recipe = build.recipe;
    std::vector<std::string> settings{recipe.target};
    settings.emplace_back(precisionName(targetOf(build), recipe.precision));
    for (const auto& [name, value] : recipe.options) {
        settings.push_back(fmt::format("{}={}", name, value));
    }
    if (const std::size_t samples = build.statistics->samples; samples > 0) {
        settings.push_back("calibrated on " + counted(samples, "sample"));
    }
    facts.add({"recipe", joined(settings)});
    facts.add({"placement", placementText(build, summary)});
    if (build.missingTool) facts.add({"no program", build.missingTool->message()});
}

std::string sizesText(std::size_t program, std::size_t arena) {
    const std::string memory = sizeText(arena) + " of planned memory";
    return program > 0 ? sizeText(program) + " of program, " + memory : memory;
}

std::string buildTimeText(const Build& build) {
    std::string text = timeText(inMs(build.compileTime)) + " to compile";
    if (build.vendorTime.count() > 0) {
        text += fmt::format(", {} in the vendor's compiler", timeText(inMs(build.vendorTime)));
    }
    return text + " (measured)";
}

/// Each reason once, with the nodes that it applies to.
std::string reasonsText(std::string_view title, const BuildSummary& summary,
                        std::optional<std::string> NodeSummary::*field) {
    std::vector<std::string> reasons;
    std::map<std::string, std::vector<std::string>> names;
    for (const NodeSummary& node : summary.nodes) {
        const std::optional<std::string>& reason = node.*field;
        if (!reason) continue;
        if (!names.contains(*reason)) reasons.push_back(*reason);
        const std::string location = node.origin->location();
        names[*reason].push_back(location.empty() ? node.name : node.name + " (" + location + ')');
    }
    Table table("l");
    for (const std::string& reason : reasons) {
        table.add({reason});
        table.add({"    " + firstFew(names[reason])});
    }
    return table.section(title);
}

std::string runsOn(const NodeSummary& node) {
    const std::string_view title = node.backend->title();
    return node.partition ? fmt::format("{} #{}", title, *node.partition + 1) : std::string(title);
}

std::string nodesText(const BuildSummary& summary) {
    Table nodes("lllllll",
                {"node", "operator", "runs on", "precision", "shape", "module", "fused into"});
    for (const NodeSummary& node : summary.nodes) {
        nodes.add({node.name, node.op, runsOn(node), std::string(node.precision()),
                   node.fusedInto ? "" : toString(node.type.shape), node.origin->module,
                   node.fusedInto.value_or("")});
    }
    Table conversions("llr");
    for (const NodeSummary& node : summary.conversions) {
        conversions.add({node.name, runsOn(node), sizeText(node.type.byteSize())});
    }
    std::vector<std::string> names;
    for (const OriginPtr& origin : summary.removed) names.push_back(origin->name);
    Table removed("l");
    if (!names.empty()) removed.add({firstFew(names)});
    return nodes.section("Nodes") + conversions.section("Inserted by the compiler") +
           removed.section("Folded away");
}

std::string latencyText(const Latency& latency) {
    return fmt::format("{} median, {} to {} from p10 to p90 ({} over {} on {})",
                       timeText(latency.medianMs), timeText(latency.p10Ms), timeText(latency.p90Ms),
                       toString(latency.provenance), counted(latency.runs, "run"),
                       counted(latency.threads, "thread"));
}

/// An exported node that came apart, such as an LSTM, is one row again.
std::vector<OperatorTime> byExportedNode(const std::vector<OperatorTime>& rows) {
    std::vector<OperatorTime> merged;
    std::map<std::pair<std::string, std::string>, std::size_t> positions;
    for (const OperatorTime& row : rows) {
        std::size_t position = merged.size();
        if (!row.origins.empty()) {
            position = positions.try_emplace({row.name, row.backend}, position).first->second;
        }
        if (position == merged.size()) {
            merged.push_back(row);
        } else {
            merged[position].milliseconds += row.milliseconds;
            merged[position].cycles += row.cycles;
        }
    }
    return merged;
}

/// All rows in order, or only the slowest. Either way they add up to the total.
std::string profileText(std::vector<OperatorTime> rows, bool whole, Provenance provenance) {
    constexpr std::size_t slowestShown = 8;
    constexpr double barWidth = 20;
    if (rows.empty()) return {};
    if (!whole) rows = byExportedNode(rows);
    const double total = totalMs(rows);
    const double longest = std::ranges::max(rows, {}, &OperatorTime::milliseconds).milliseconds;
    const bool shortened = !whole && rows.size() > slowestShown + 1;
    if (shortened) {
        std::ranges::sort(rows, std::greater(), &OperatorTime::milliseconds);
        const std::span<const OperatorTime> rest = std::span(rows).subspan(slowestShown);
        OperatorTime others{.name = counted(rest.size(), "other"), .milliseconds = totalMs(rest)};
        for (const OperatorTime& row : rest) others.cycles += row.cycles;
        rows.resize(slowestShown);
        rows.push_back(others);
    }
    Table table("lllrrrl", {"node", "operator", "runs on", "ms", "cycles", "share"});
    for (const OperatorTime& row : rows) {
        std::string bar;
        const long length = row.op.empty() ? 0 : std::lround(barWidth * row.milliseconds / longest);
        for (long i = 0; i < length; ++i) bar += "▇";
        table.add({row.name, row.op, row.backend, fmt::format("{:.4f}", row.milliseconds),
                   row.cycles > 0 ? fmt::format("{:.0f}", row.cycles) : "",
                   shareText(row.milliseconds, total), bar});
    }
    table.add({"total", "", "", fmt::format("{:.4f}", total)});
    const std::string source = fmt::format("{} with the tracer on", toString(provenance));
    return table.section(shortened ? fmt::format("Slowest operators ({}; all: --profile)", source)
                                   : fmt::format("Time by operator ({})", source));
}

std::string valuesText(const StoredMethod& method, const Operands& values) {
    std::vector<std::string> texts;
    for (const Operand value : values) texts.push_back(toString(method[value]));
    return firstFew(texts);
}

void addDelegate(Table& table, const StoredDelegate& delegate) {
    if (!delegate.contents) {
        table.add(
            {"", fmt::format("  ({} that only it can read)", sizeText(delegate.payload.size()))});
        return;
    }
    for (const auto& [title, value] : delegate.contents->facts)
        table.add({"", "  " + title, value});
    for (const Node& node : delegate.contents->graph.nodes) {
        if (!node.is<Aten>()) continue;
        const std::string& name = std::get<Aten>(node.op).op;
        table.add({"", "  " + name.substr(name.rfind(':') + 1),
                   toString(TensorType{node.type.dtype, node.type.shape})});
    }
}

std::string methodText(const StoredMethod& method) {
    Table facts("ll");
    for (const Operand input : method.inputs) facts.add({"input", toString(method[input])});
    for (const Operand output : method.outputs) facts.add({"output", toString(method[output])});
    facts.add({"memory", sizeText(method.arenaBytes) + " planned"});
    Table steps("rll", {"#", "instruction", "result"});
    for (std::size_t i = 0; i < method.instructions.size(); ++i) {
        const StoredInstruction& step = method.instructions[i];
        const bool jumps = step.kind == StoredInstruction::Kind::Jump;
        steps.add({std::to_string(i),
                   jumps ? fmt::format("{} to {}", step.name, step.target) : step.name,
                   valuesText(method, step.results)});
        if (step.kind == StoredInstruction::Kind::Delegate) {
            addDelegate(steps, method.delegates[step.target]);
        }
    }
    return facts.section("Method " + method.name) + (steps.empty() ? "" : '\n' + steps.text());
}

}  // namespace

std::string placementText(const Build& build) {
    return placementText(build, summarize(build.plan, *build.model));
}

std::string asText(const BuildReport& report) {
    if (report.ir) return *report.ir;
    const Build& build = report.build;
    const Graph& graph = build.plan.graph;
    const BuildSummary summary = summarize(build.plan, *build.model);
    Table facts("ll");
    addBuild(facts, build, summary);
    for (const ValueId id : graph.inputs) {
        facts.add({"input", displayName(graph, graph[id]) + ": " + toString(graph[id].type)});
    }
    for (const ValueId id : graph.outputs) facts.add({"output", toString(graph[id].type)});
    facts.add({"size", sizesText(build.program.size(), build.plan.memory.arenaSize)});
    const std::optional<CostEstimate> estimate = costOf(build.plan);
    if (estimate) addEstimate(facts, *estimate);
    facts.add({"time", buildTimeText(build)});
    return printable(report.model + (report.output ? " -> " + *report.output : "")) + '\n' +
           facts.text() + (report.everyNode ? nodesText(summary) : "") +
           (report.everyNode && estimate ? estimateByNodeText(*estimate, /*whole=*/true) : "") +
           reasonsText(fmt::format("Not on {}", targetOf(build).accelerator()->title()), summary,
                       &NodeSummary::reason) +
           reasonsText("Left in float", summary, &NodeSummary::floatReason);
}

std::string asText(const RunReport& report) {
    const RunResult& result = report.result;
    Table facts("ll");
    if (report.build != nullptr) {
        addBuild(facts, *report.build, summarize(report.build->plan, *report.build->model));
    } else {
        facts.add({"method", report.method});
    }
    facts.add({"size", sizesText(result.programBytes, result.arenaBytes)});
    if (result.accuracy) addScores(facts, result);
    if (result.latency) facts.add({"latency", latencyText(*result.latency)});
    if (!result.latency && !result.simulator.empty()) {
        facts.add({"latency", "not measured: this was a simulation"});
    }
    addBoard(facts, result);
    if (result.estimate) addEstimate(facts, *result.estimate);
    return printable(report.file + " on " + result.device) + '\n' + facts.text() +
           (result.accuracy ? scoreSections(result, report.byClass) : "") +
           profileText(result.profile, report.wholeProfile, counterProvenance(result)) +
           (result.estimate ? estimateByNodeText(*result.estimate, report.wholeProfile) : "");
}

std::string asText(const ProgramReport& report) {
    const ProgramContents& program = report.contents;
    std::string text = fmt::format("{}: an ExecuTorch program of {}\n", printable(report.file),
                                   sizeText(program.fileBytes));
    Table constants("ll");
    for (const StoredMethod& method : program.methods) {
        if (report.method && method.name != *report.method) continue;
        if (method.isConstant()) {
            constants.add({method.name, valuesText(method, method.outputs)});
        } else {
            text += methodText(method);
        }
    }
    Table parts("lrr");
    for (const FilePart& part : program.parts) {
        if (part.bytes == 0) continue;
        parts.add(
            {std::string(part.title), std::to_string(part.bytes),
             shareText(static_cast<double>(part.bytes), static_cast<double>(program.fileBytes))});
    }
    parts.add({"total", std::to_string(program.fileBytes)});
    return text + constants.section("Constant methods") + parts.section("Where the bytes go");
}

std::string asText(const TraceReport& report) {
    Table facts("ll");
    facts.add({"runs", std::to_string(report.runs)});
    facts.add({"clock", report.clockHz == nanosecondClockHz
                            ? "taken to tick in nanoseconds; for a microcontroller, give --clock-hz"
                            : fmt::format("{:g} ticks a second", report.clockHz)});
    return printable(report.file) + ": an ExecuTorch trace\n" + facts.text() +
           profileText(report.profile, /*whole=*/true, Provenance::Measured);
}

}  // namespace lowerdeck::cli
