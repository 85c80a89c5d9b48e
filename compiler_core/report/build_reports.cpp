#include "compiler_core/report/build_reports.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/import/import.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/metrics/run_result_json.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/report/placement_text.h"
#include "compiler_core/report/recipe_text.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "compiler_core/report/text_model_tables.h"
#include "compiler_core/report/verdict_text.h"

namespace lowerdeck::report {
namespace {

constexpr std::size_t maxNames = 6;

/// The exported nodes that still run, the conversions that the compiler inserted, and the rest.
struct NodeLists {
    Origins origins;
    ValueIds nodes;  // for each of those
    ValueIds conversions;
    Origins removed;  // folded into constants, or without effect
};

NodeLists listNodes(const Build& build) {
    const Plan& plan = build.plan;
    const auto runs = [&](ValueId id) { return plan.placements[id].backend != nullptr; };
    NodeLists lists;
    for (const Outcome& outcome : outcomes(plan, build.model->origins)) {
        const auto first = std::ranges::find_if(outcome.nodes, runs);
        (first == outcome.nodes.end() ? lists.removed : lists.origins).push_back(outcome.origin);
        if (first != outcome.nodes.end()) lists.nodes.push_back(*first);
    }
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& node = plan.graph[id];
        if (node.origins.empty() && runs(id) && !node.is<ExtraResult>())
            lists.conversions.push_back(id);
    }
    return lists;
}

/// "int8", "16a4w", "float", or the element type of a node that never was float.
std::string nodePrecision(const Plan& plan, ValueId id) {
    const TensorType& type = plan.graph[id].type;
    const QuantScheme chosen = plan.placements[id].precision;
    if (type.quantization ? chosen.activations == type.dtype
                          : !chosen.isStatic() && !chosen.isFloat())
        return toString(chosen);
    return type.dtype == DType::Float32 ? toString(schemes::fp32)
                                        : std::string(toString(type.dtype));
}

std::string refusalReason(const Placement& placement) {
    const auto reason = [](const Refusal& refusal) { return refusal.reason.message(); };
    return joined(transformed<std::string>(placement.refusals, reason), "; ");
}

std::string floatReason(const Placement& placement) {
    return placement.floatReason ? placement.floatReason->message() : "";
}

std::string_view fusedInto(const Node& node, const OriginPtr& origin) {
    return node.origins.front() == origin ? std::string_view() : node.origins.front()->name;
}

std::size_t calibrationSamples(const Build& build) {
    return quantizesAnything(build.recipe) ? build.statistics->samples : 0;
}

double inMilliseconds(std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

/// Not by way of a table or an initializer list, which copy, since `--watch` waits for this.
/// `origin` is null for a conversion.
Json nodeJson(const Plan& plan, ValueId id, const OriginPtr& origin) {
    const Node& node = plan.graph[id];
    const Placement& placement = plan.placements[id];
    Json::object_t json;
    json.reserve(11);
    json.emplace_back("name", origin ? origin->name : displayName(plan.graph, node));
    json.emplace_back("op", origin ? origin->kind : nameOf(node.op));
    json.emplace_back("backend", placement.backend->name());
    json.emplace_back("reason", textOrNull(refusalReason(placement)));
    json.emplace_back("precision", nodePrecision(plan, id));
    json.emplace_back("partition", orNull(placement.partition));
    if (origin) {
        json.emplace_back("module", origin->module);
        json.emplace_back("source", textOrNull(origin->location()));
        json.emplace_back("fused_into", textOrNull(fusedInto(node, origin)));
        json.emplace_back("repair", placement.repair ? Json(placement.repair->message()) : Json());
        json.emplace_back("float_reason", textOrNull(floatReason(placement)));
    } else {
        json.emplace_back("bytes", node.type.byteSize());
    }
    return json;
}

Json buildJson(const std::string& model, const Build& build, const NodeLists& lists) {
    const Plan& plan = build.plan;
    const Graph& graph = plan.graph;
    const std::optional<CostEstimate> estimate = costOf(plan);
    Json json = objectWithRoom();
    json.update({{"model", model},
                 {"output", nullptr},
                 {"target", build.recipe.target},
                 {"precision", toString(build.recipe.precision)},
                 {"options", build.recipe.options},
                 {"partitions", plan.partitions.size()},
                 {"program_bytes", awaitsVendor(plan) ? Json() : Json(build.program.size())},
                 {"arena_bytes", plan.memory.arenaSize},
                 {"board", build.recipe.board ? Json(build.recipe.board->name) : Json()},
                 {"memory", memoryJson(roomOf(build.recipe), build.memory)},
                 {"compile_ms", inMilliseconds(build.compileTime)},
                 {"vendor_ms", inMilliseconds(build.vendorTime)},
                 {"missing_tool", build.missingTool ? Json(build.missingTool->message()) : Json()},
                 {"estimate", nullptr},
                 {"calibration_samples", calibrationSamples(build)},
                 {"verdict", verdictJson(build)},
                 {"repairs", repairsJson(build)}});
    addMessages(json, build.warnings);
    if (estimate) json["estimate"] = toJson(*estimate);
    Json& inputs = json["inputs"] = Json::array();
    for (const ValueId id : graph.inputs)
        inputs.push_back(tensorJson(displayName(graph, graph[id]), graph[id].type));
    Json& outputs = json["outputs"] = Json::array();
    for (const ValueId id : graph.outputs)
        outputs.push_back(tensorJson(fmt::format("out{}", outputs.size()), graph[id].type));
    Json& nodes = json["nodes"] = Json::array();
    for (const ValueId id : lists.nodes)
        nodes.push_back(nodeJson(plan, id, lists.origins[nodes.size()]));
    Json& conversions = json["conversions"] = Json::array();
    for (const ValueId id : lists.conversions) conversions.push_back(nodeJson(plan, id, nullptr));
    Json& removed = json["removed"] = Json::array();
    for (const OriginPtr& origin : lists.removed)
        removed.push_back({{"name", origin->name}, {"op", origin->kind}});
    return json;
}

Table buildFacts(const Build& build, const NodeLists& lists) {
    const std::size_t calibration = calibrationSamples(build);
    Table facts;
    facts.addFact(
        "recipe",
        dotted({recipeText(build.requested),
                isQuantized(*build.model) ? phrase("int8 where the model says so") : Text(),
                calibration > 0 ? phrase("calibrated on %1", {samples(calibration)}) : Text()}));
    facts.addFact("placement", placementText(build.plan, lists.nodes, targetOf(build.recipe)));
    facts.addFact("check", verdictText(build));
    facts.addFact("repairs", repairsText(build));
    const BoardMemory room = roomOf(build.recipe);
    facts.addFact("memory", dotted({ramText(room, build.memory),
                                    room.program > 0 ? flashText(room, build.memory) : Text()}));
    facts.addFact("no program", build.missingTool);
    return facts;
}

void addSizes(Table& facts, std::size_t program, std::size_t arena) {
    facts.addFact("size", list({program > 0 ? phrase("%1 of program", {bytes(program)}) : Text(),
                                phrase("%1 of planned memory", {bytes(arena)})}));
}

void addLines(Table& facts, Text title, const std::vector<Text>& lines) {
    for (const Text& line : lines) facts.addFact(std::exchange(title, {}), line);
}

/// Each reason once, with the nodes that it applies to.
Table reasonTable(const Plan& plan, const NodeLists& lists,
                  std::string (*reasonOf)(const Placement&)) {
    std::vector<std::string> reasons;
    std::map<std::string, std::vector<std::string>> nodes;
    for (std::size_t index = 0; index < lists.nodes.size(); ++index) {
        const std::string reason = reasonOf(plan.placements[lists.nodes[index]]);
        if (reason.empty()) continue;
        if (!nodes.contains(reason)) reasons.push_back(reason);
        const Origin& origin = *lists.origins[index];
        const std::string location = origin.location();
        nodes[reason].push_back(origin.name + (location.empty() ? "" : " (" + location + ')'));
    }
    Table table;
    for (const std::string& reason : reasons) {
        table.add({reason});
        table.add({phrase("    %1", {someOf(nodes[reason], maxNames)})});
    }
    return table;
}

std::vector<Section> nodeSections(const Plan& plan, const NodeLists& lists) {
    const auto runsOn = [&](ValueId id) -> Text {
        const Placement& placement = plan.placements[id];
        if (!placement.partition) return placement.backend->title();
        return partitionName(plan, *placement.partition);
    };
    Table nodes{.columns = {{"Node"},
                            {"Operator"},
                            {"Runs on"},
                            {"Precision"},
                            {"Shape"},
                            {"Module"},
                            {"Fused into"}}};
    for (const ValueId id : lists.nodes) {
        const OriginPtr& origin = lists.origins[nodes.rows.size()];
        const std::string_view host = fusedInto(plan.graph[id], origin);
        nodes.add({origin->name, origin->kind, runsOn(id), nodePrecision(plan, id),
                   host.empty() ? shapeText(plan.graph[id].type.shape) : Text(), origin->module,
                   host});
    }
    Table conversions;
    for (const ValueId id : lists.conversions) {
        conversions.add({displayName(plan.graph, plan.graph[id]), runsOn(id),
                         bytes(plan.graph[id].type.byteSize())});
    }
    Table removed;
    removed.addFact({}, someOf(transformed<Text>(lists.removed, &Origin::name), maxNames));
    return {{"Nodes", std::move(nodes)},
            {"Inserted by the compiler", std::move(conversions)},
            {"Folded away", std::move(removed)}};
}

}  // namespace

Json tensorJson(const std::string& name, const TensorType& type) {
    const std::optional<Quantization>& quantization = type.quantization;
    return {{"name", name},
            {"dtype", toString(type.dtype)},
            {"shape", type.shape},
            {"dim_order", toString(type.order)},
            {"scale", quantization ? Json(quantization->scale()) : Json()},
            {"zero_point", quantization ? Json(quantization->zeroPoint) : Json()}};
}

Report buildReport(const std::string& model, const Build& build,
                   const BuildReportOptions& options) {
    const Plan& plan = build.plan;
    const Graph& graph = plan.graph;
    const NodeLists lists = listNodes(build);
    const std::optional<CostEstimate> estimate = costOf(plan);
    Table facts = buildFacts(build, lists);
    for (const ValueId id : graph.inputs)
        facts.addFact("input", displayName(graph, graph[id]) + ": " + toString(graph[id].type));
    for (const ValueId id : graph.outputs) facts.addFact("output", toString(graph[id].type));
    addSizes(facts, build.program.size(), plan.memory.arenaSize);
    if (estimate) addLines(facts, "estimate", estimateLines(*estimate));
    Text time = phrase("%1 to compile", {milliseconds(inMilliseconds(build.compileTime))});
    if (build.vendorTime.count() > 0) {
        time = phrase("%1, %2 in the vendor's compiler",
                      {time, milliseconds(inMilliseconds(build.vendorTime))});
    }
    facts.addFact("time", phrase("%1 (measured)", {time}));

    Report report{list({model, options.output}, " -> "), {}, buildJson(model, build, lists)};
    report.data["output"] = orNull(options.output);
    report.data["early"] = options.early;
    std::vector<Section>& sections = report.sections;
    if (options.everyNode) sections = nodeSections(plan, lists);
    sections.insert(sections.begin(), {{}, std::move(facts)});
    if (build.verdict && (options.everyNode || build.verdict->status() != Verdict::Status::Right))
        sections.push_back({tr("The check, simulated"), partTable(*build.verdict)});
    if (options.everyNode) sections.push_back({tr("Raised by the repair"), raisedTable(build)});
    if (options.everyNode || build.misfit)
        sections.push_back({{}, memoryTable(roomOf(build.recipe), build.memory)});
    if (options.everyNode && estimate) sections.push_back(costSection(*estimate, /*all=*/true));
    sections.push_back({tr("Not on %1", targetOf(build.recipe)->accelerator()->title()),
                        reasonTable(plan, lists, refusalReason)});
    sections.push_back({"Left in float", reasonTable(plan, lists, floatReason)});
    return report;
}

Report runReport(const std::string& file, const Build* build, const RunResult& result,
                 const RunReportOptions& options) {
    Report report{tr("%1 on %2", file, result.device), {}, objectWithRoom(), result.warnings};
    Json& json = report.data;
    json.update({{build != nullptr ? "model" : "program", file}, {"method", options.method}});
    json.update(toJson(result));
    Table facts;
    if (build != nullptr) {
        const NodeLists lists = listNodes(*build);
        facts = buildFacts(*build, lists);
        json["build"] = buildJson(file, *build, lists);
    } else {
        facts.addFact("method", options.method);
    }
    addSizes(facts, result.programBytes, result.arenaBytes);
    if (result.accuracy && scoresOf(*result.accuracy).empty())
        facts.addFact("accuracy", phrase("not scored (%1)", {scoreSource(result)}));
    if (result.latency) {
        addLines(facts, "latency", latencyLines(*result.latency, result.device));
    } else if (!result.simulator.empty()) {
        facts.addFact("latency", "not measured: this was a simulation");
    }
    facts.addFact("rates", ratesText(result));
    if (result.heapBytes > 0)
        facts.addFact("heap",
                      phrase("%1 held by the loaded method (measured)", {bytes(result.heapBytes)}));
    addLines(facts, "board", boardLines(result));
    if (result.estimate) addLines(facts, "estimate", estimateLines(*result.estimate));

    std::vector<Section>& sections = report.sections;
    sections = scoreSections(result, options.byClass, &json["accuracy"]);
    sections.insert(sections.begin(), {{}, std::move(facts)});
    sections.push_back({tr("Generated text"), generatedTable(result)});
    sections.push_back({tr("Latency by size"), sizeTable(result)});
    sections.push_back(
        profileSection(result.profile, counterProvenance(result), options.wholeProfile));
    if (result.estimate) sections.push_back(costSection(*result.estimate, options.wholeProfile));
    return report;
}

Report traceReport(const std::string& file, std::size_t runs, double clockHz,
                   const std::vector<OperatorTime>& profile, const std::vector<Message>& warnings) {
    Table facts;
    facts.addFact("runs", runs);
    const bool known = clockHz > 0;
    facts.addFact("clock", known
                               ? fmt::format("{:g} ticks a second", clockHz)
                               : "not known; give --clock-hz for times, 1e9 on Linux and Android");
    const TimeUnit unit = known ? TimeUnit::Milliseconds : TimeUnit::Ticks;
    const double total = totalMilliseconds(profile);
    Json json{{"trace", file},
              {"runs", runs},
              {"clock_hz", known ? clockHz : nanosecondClockHz},
              {"clock_known", known},
              {"total_ms", total},
              {"total_ticks", std::round(total * (known ? clockHz : nanosecondClockHz) / 1000)},
              {"profile", toJson(profile)}};
    return {
        file + ": an ExecuTorch trace",
        {{{}, std::move(facts)}, profileSection(profile, Provenance::Measured, /*all=*/true, unit)},
        std::move(json),
        warnings};
}

}  // namespace lowerdeck::report
