#include "compiler_core/report/program_tables.h"

#include <algorithm>

#include "compiler_core/memory/account.h"
#include "compiler_core/report/build_reports.h"
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck::report {
namespace {

std::vector<std::string> describe(const StoredMethod& method, const Operands& values) {
    return transformed<std::string>(values, [&](Operand value) { return toString(method[value]); });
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
    Json values = Json::array();
    for (const Operand slot : slots) {
        const std::string name = fmt::format("{}{}", stem, values.size());
        const std::optional<StoredTensor>& tensor = method[slot].tensor;
        if (!tensor) {
            values.push_back({{"name", name}, {"value", constantJson(method[slot])}});
            continue;
        }
        Json& added = values.emplace_back(tensorJson(name, tensor->type));
        added["dynamic"] = tensor->dynamic;
        added["unsupported"] = orNull(tensor->oddity);
    }
    return values;
}

Json delegateJson(const StoredDelegate& delegate) {
    Json json{{"id", delegate.id},
              {"backend", delegate.backend},
              {"payload_bytes", delegate.payload.size()},
              {"compile_specs", Json::array()},
              {"memory_mode", textOrNull(deviceNeeds(delegate).memoryMode)},
              {"facts", Json::array()},
              {"operators", nullptr}};
    for (const auto& [key, value] : delegate.compileSpecs) json["compile_specs"].push_back(key);
    if (!delegate.contents) return json;
    for (const auto& [title, value] : delegate.contents->facts)
        json["facts"].push_back({{"title", title}, {"value", value}});
    if (delegate.contents->graph.size() > 0) json["operators"] = Json::array();
    for (const Node& node : delegate.contents->graph.nodes) {
        if (const auto* call = node.as<Aten>()) {
            json["operators"].push_back({{"op", call->op},
                                         {"dtype", toString(node.type.dtype)},
                                         {"shape", node.type.shape}});
        }
    }
    return json;
}

void addDelegateRows(Table& table, const StoredDelegate& delegate) {
    if (const std::string mode = deviceNeeds(delegate).memoryMode; !mode.empty())
        table.add({{}, "  Memory mode", mode});
    if (!delegate.contents) {
        table.add({{}, phrase("  (%1 that only it can read)", {bytes(delegate.payload.size())})});
        return;
    }
    for (const auto& [title, value] : delegate.contents->facts)
        table.add({{}, "  " + title, value});
    for (const Node& node : delegate.contents->graph.nodes) {
        if (const auto* call = node.as<Aten>()) {
            table.add({{},
                       "  " + call->op.substr(call->op.rfind(':') + 1),
                       toString(TensorType{node.type.dtype, node.type.shape})});
        }
    }
}

void addMethod(Report& report, const StoredMethod& method, const MemoryAccount& account,
               const BoardMemory& board) {
    Table table{.columns = {{"#"}, {"Instruction"}, {"Result"}}};
    Json instructions = Json::array();
    for (const StoredInstruction& step : method.instructions) {
        const bool jumps = step.kind == StoredInstruction::Kind::Jump;
        const bool delegated = step.kind == StoredInstruction::Kind::Delegate;
        const std::vector<std::string> results = describe(method, step.results);
        table.add({instructions.size(), jumps ? tr("%1 to %2", step.name, step.target) : step.name,
                   someOf(results, 6)});
        if (delegated) addDelegateRows(table, method.delegates[step.target]);
        instructions.push_back({{"op", step.name},
                                {"delegate", delegated ? Json(step.target) : Json()},
                                {"arguments", describe(method, step.arguments)},
                                {"results", results}});
    }
    Json delegates = Json::array();
    for (const StoredDelegate& delegate : method.delegates)
        delegates.push_back(delegateJson(delegate));
    report.sections.push_back({"Method " + method.name, std::move(table)});
    report.sections.push_back({dotted({ramText(board, account), flashText(board, account)}),
                               memoryTable(board, account)});
    report.data["methods"].push_back({{"name", method.name},
                                      {"inputs", signatureJson(method, method.inputs, "input")},
                                      {"outputs", signatureJson(method, method.outputs, "out")},
                                      {"arena_bytes", method.arenaBytes},
                                      {"memory", memoryJson(board, account)},
                                      {"kernels", method.kernels},
                                      {"delegates", std::move(delegates)},
                                      {"instructions", std::move(instructions)}});
}

}  // namespace

Table methodTable(const ProgramContents& contents) {
    Table table{.columns = {{tr("Method")},
                            {tr("Signature or value")},
                            {tr("Instructions")},
                            {tr("Arena")}},
                .wideColumn = 1};
    for (const StoredMethod& method : contents.methods) {
        table.add(
            {method.name,
             list({names(describe(method, method.inputs)), names(describe(method, method.outputs))},
                  " → "),
             method.instructions.size(), bytes(method.arenaBytes)});
    }
    return table;
}

Table sizeTable(const ProgramContents& contents) {
    Table table{.columns = {{tr("Part of the file")}, {tr("Bytes")}, {tr("Share")}}};
    const auto add = [&](Text title, std::size_t size) {
        table.add({std::move(title), Text(size).tipped(bytes(size)),
                   share(static_cast<double>(size), static_cast<double>(contents.fileBytes))});
    };
    std::vector<FilePart> parts = contents.parts;
    std::ranges::stable_sort(parts, std::greater(), &FilePart::bytes);
    for (const FilePart& part : parts) {
        if (part.bytes > 0) add(capitalized(phrase(part.title)), part.bytes);
    }
    add(tr("All"), contents.fileBytes);
    return table;
}

Report programReport(const std::string& file, const ProgramContents& contents,
                     const std::optional<std::string>& method, const BoardMemory& board) {
    Report report{phrase("%1: an ExecuTorch program of %2", {file, bytes(contents.fileBytes)}),
                  {{{}, methodTable(contents)}},
                  {{"program", file},
                   {"program_bytes", contents.fileBytes},
                   {"bytes", Json::object()},
                   {"constant_methods", Json::object()},
                   {"methods", Json::array()}},
                  contents.warnings};
    for (const FilePart& part : contents.parts)
        report.data["bytes"][std::string(part.name)] = part.bytes;
    for (const StoredMethod& each : contents.methods) {
        if (method && each.name != *method) continue;
        if (!each.isConstant()) {
            addMethod(report, each, accountOf(contents, each), board);
            continue;
        }
        Json values = Json::array();
        for (const Operand output : each.outputs) values.push_back(constantJson(each[output]));
        report.data["constant_methods"][each.name] = values.size() == 1 ? values[0] : values;
    }
    report.sections.push_back({{}, sizeTable(contents)});
    return report;
}

}  // namespace lowerdeck::report
