#include <nlohmann/json.hpp>

#include "app/cli/reports/build_summary.h"
#include "app/cli/reports/reports.h"
#include "app/cli/reports/score_reports.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_result_json.h"

namespace lowerdeck::cli {
namespace {

std::string lineOf(const Json& json) {
    return jsonText(json) + '\n';
}

Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json messagesOf(const std::vector<Message>& errors) {
    Json messages = Json::array();
    for (const Error& error : errors) messages.push_back(error.message());
    return messages;
}

Json tensorJson(const std::string& name, const TensorType& type) {
    const std::optional<Quantization>& grid = type.quantization;
    return {{"name", name},
            {"dtype", toString(type.dtype)},
            {"shape", type.shape},
            {"dim_order", toString(type.order)},
            {"scale", grid ? Json(grid->scale()) : Json()},
            {"zero_point", grid ? Json(grid->zeroPoint) : Json()}};
}

/// Built member by member: an initializer list would copy each twice, and `--watch` waits for this.
Json nodeJson(const NodeSummary& node) {
    constexpr std::size_t members = 10;
    Json::object_t json;
    json.reserve(members);
    json.emplace_back("name", node.name);
    json.emplace_back("op", node.op);
    json.emplace_back("backend", node.backend->name());
    json.emplace_back("reason", orNull(node.reason));
    json.emplace_back("precision", node.precision());
    json.emplace_back("partition", orNull(node.partition));
    if (node.origin) {
        json.emplace_back("module", node.origin->module);
        json.emplace_back("source", textOrNull(node.origin->location()));
        json.emplace_back("fused_into", orNull(node.fusedInto));
        json.emplace_back("float_reason", orNull(node.floatReason));
    } else {
        json.emplace_back("bytes", node.type.byteSize());
    }
    return json;
}

Json nodesJson(const std::vector<NodeSummary>& nodes) {
    Json list = Json::array();
    for (const NodeSummary& node : nodes) list.push_back(nodeJson(node));
    return list;
}

Json buildJson(const std::string& model, const Build& build) {
    const Graph& graph = build.plan.graph;
    Json inputs = Json::array();
    for (const ValueId id : graph.inputs) {
        inputs.push_back(tensorJson(displayName(graph, graph[id]), graph[id].type));
    }
    Json outputs = Json::array();
    for (const ValueId id : graph.outputs) {
        outputs.push_back(tensorJson(fmt::format("out{}", outputs.size()), graph[id].type));
    }
    const BuildSummary summary = summarize(build.plan, *build.model);
    Json removed = Json::array();
    for (const OriginPtr& origin : summary.removed) {
        removed.push_back({{"name", origin->name}, {"op", origin->kind}});
    }
    const std::optional<CostEstimate> estimate = costOf(build.plan);
    const bool finished = !awaitsVendor(build.plan);
    return {{"model", model},
            {"output", nullptr},
            {"target", build.recipe.target},
            {"precision", toString(build.recipe.precision)},
            {"options", build.recipe.options},
            {"partitions", build.plan.partitions.size()},
            {"program_bytes", finished ? Json(build.program.size()) : Json()},
            {"arena_bytes", build.plan.memory.arenaSize},
            {"compile_ms", inMs(build.compileTime)},
            {"vendor_ms", inMs(build.vendorTime)},
            {"missing_tool", build.missingTool ? Json(build.missingTool->message()) : Json()},
            {"estimate", estimate ? toJson(*estimate) : Json()},
            {"calibration_samples", build.statistics->samples},
            {"warnings", messagesOf(build.warnings)},
            {"inputs", std::move(inputs)},
            {"outputs", std::move(outputs)},
            {"nodes", nodesJson(summary.nodes)},
            {"conversions", nodesJson(summary.conversions)},
            {"removed", std::move(removed)}};
}

/// Numbers, text and flags as themselves, and anything else in words.
Json constantJson(const StoredValue& value) {
    if (const auto* flag = std::get_if<bool>(&value.argument)) return *flag;
    if (const auto* whole = std::get_if<std::int64_t>(&value.argument)) return *whole;
    if (const auto* real = std::get_if<double>(&value.argument)) return *real;
    if (const auto* text = std::get_if<std::string>(&value.argument)) return *text;
    return toString(value);
}

Json signatureJson(const StoredMethod& method, const Operands& slots, std::string_view stem) {
    Json list = Json::array();
    for (const Operand slot : slots) {
        const std::string name = fmt::format("{}{}", stem, list.size());
        const std::optional<StoredTensor>& tensor = method[slot].tensor;
        if (!tensor) {
            list.push_back({{"name", name}, {"value", constantJson(method[slot])}});
            continue;
        }
        Json& added = list.emplace_back(tensorJson(name, tensor->type));
        added["dynamic"] = tensor->dynamic;
        added["unsupported"] = orNull(tensor->oddity);
    }
    return list;
}

Json delegateJson(const StoredDelegate& delegate) {
    Json specs = Json::array();
    for (const auto& [key, value] : delegate.compileSpecs) specs.push_back(key);
    Json operators;
    Json facts = Json::array();
    if (delegate.contents) {
        for (const auto& [title, value] : delegate.contents->facts) {
            facts.push_back({{"title", title}, {"value", value}});
        }
    }
    if (delegate.contents && delegate.contents->graph.size() > 0) {
        operators = Json::array();
        for (const Node& node : delegate.contents->graph.nodes) {
            if (!node.is<Aten>()) continue;
            operators.push_back({{"op", std::get<Aten>(node.op).op},
                                 {"dtype", toString(node.type.dtype)},
                                 {"shape", node.type.shape}});
        }
    }
    return {{"id", delegate.id},
            {"backend", delegate.backend},
            {"payload_bytes", delegate.payload.size()},
            {"compile_specs", specs},
            {"facts", facts},
            {"operators", operators}};
}

Json instructionJson(const StoredMethod& method, const StoredInstruction& instruction) {
    const auto described = [&](const Operands& values) {
        Json list = Json::array();
        for (const Operand value : values) list.push_back(toString(method[value]));
        return list;
    };
    const bool delegated = instruction.kind == StoredInstruction::Kind::Delegate;
    return {{"op", instruction.name},
            {"delegate", delegated ? Json(instruction.target) : Json()},
            {"arguments", described(instruction.arguments)},
            {"results", described(instruction.results)}};
}

Json methodJson(const StoredMethod& method) {
    Json delegates = Json::array();
    for (const StoredDelegate& delegate : method.delegates)
        delegates.push_back(delegateJson(delegate));
    Json instructions = Json::array();
    for (const StoredInstruction& instruction : method.instructions) {
        instructions.push_back(instructionJson(method, instruction));
    }
    return {{"name", method.name},
            {"inputs", signatureJson(method, method.inputs, "input")},
            {"outputs", signatureJson(method, method.outputs, "out")},
            {"arena_bytes", method.arenaBytes},
            {"kernels", method.kernels},
            {"delegates", delegates},
            {"instructions", instructions}};
}

}  // namespace

std::string asJson(const BuildReport& report) {
    // An object copies its members as it grows, so the long lists are moved into one with room.
    Json build = buildJson(report.model, report.build);
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(build.size() + 2);
    for (const auto& member : build.items()) json[member.key()] = std::move(member.value());
    json["output"] = orNull(report.output);
    json["early"] = report.early;
    if (report.ir) json["ir"] = *report.ir;
    return lineOf(json);
}

std::string asJson(const RunReport& report) {
    Json json{{report.build != nullptr ? "model" : "program", report.file},
              {"method", report.method}};
    json.update(toJson(report.result));
    if (report.result.accuracy) addScoreDetails(json["accuracy"], report.result);
    if (report.build != nullptr) json["build"] = buildJson(report.file, *report.build);
    return lineOf(json);
}

std::string asJson(const ProgramReport& report) {
    Json methods = Json::array();
    Json constants = Json::object();
    for (const StoredMethod& method : report.contents.methods) {
        if (report.method && method.name != *report.method) continue;
        if (!method.isConstant()) {
            methods.push_back(methodJson(method));
            continue;
        }
        Json values = Json::array();
        for (const Operand output : method.outputs) values.push_back(constantJson(method[output]));
        constants[method.name] = values.size() == 1 ? values[0] : values;
    }
    Json parts = Json::object();
    for (const FilePart& part : report.contents.parts) parts[std::string(part.name)] = part.bytes;
    return lineOf({{"program", report.file},
                   {"program_bytes", report.contents.fileBytes},
                   {"bytes", parts},
                   {"warnings", messagesOf(report.contents.warnings)},
                   {"constant_methods", constants},
                   {"methods", methods}});
}

std::string asJson(const TraceReport& report) {
    return lineOf({{"trace", report.file},
                   {"runs", report.runs},
                   {"clock_hz", report.clockHz},
                   {"total_ms", totalMs(report.profile)},
                   {"warnings", messagesOf(report.warnings)},
                   {"profile", toJson(report.profile)}});
}

}  // namespace lowerdeck::cli
