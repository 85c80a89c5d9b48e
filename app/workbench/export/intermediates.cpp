#include "app/workbench/export/intermediates.h"

#include <algorithm>
#include <map>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::vector<Bytes>>;

constexpr std::string_view partitionStem = "partition_";
/// Lists what the last call wrote, so that no file of the user's is taken for a stale one.
constexpr std::string_view recordName = ".lowerdeck-intermediates";

struct Counts {
    std::size_t delegated = 0;
    std::size_t others = 0;
};

std::map<std::string, Counts> countsByOperator(const Build& build) {
    const Plan& plan = build.plan;
    std::map<std::string, Counts> counts;
    const auto runs = [&](ValueId id) { return plan.placements[id].backend != nullptr; };
    const auto count = [&](const std::string& op, ValueId id) {
        ++(plan.placements[id].partition ? counts[op].delegated : counts[op].others);
    };
    for (const Outcome& outcome : outcomes(plan, build.model->origins)) {
        const auto holder = std::ranges::find_if(outcome.nodes, runs);
        if (holder != outcome.nodes.end()) count(outcome.origin->kind, *holder);
    }
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& node = plan.graph[id];
        if (node.has(OpTrait::Conversion) && node.origins.empty() && runs(id)) {
            count(std::string(nameOf(node.op)), id);
        }
    }
    return counts;
}

Files filesOf(const Build& build) {
    Files files{{"delegation_info.txt", {Bytes::own(delegationInfo(build))}}};
    for (const Instruction& instruction : build.plan.method.instructions) {
        const auto* call = std::get_if<DelegateCall>(&instruction.call);
        if (call == nullptr || !call->source) continue;
        files[fmt::format("{}{}.{}", partitionStem, call->partition + 1, call->source->extension)] =
            call->source->pieces;
    }
    for (const auto& [partition, report] : build.plan.reports) {
        for (const auto& [ending, bytes] : report.files) {
            files[fmt::format("{}{}{}", partitionStem, partition + 1, ending)] = {bytes};
        }
    }
    return files;
}

void removeStale(const Path& folder, const Files& files) {
    const Result<Bytes> record = readFile(folder / recordName);
    if (!record) return;
    for (const std::string_view line : split(record->text(), '\n')) {
        const std::string name(line);
        const bool ours = name.starts_with(partitionStem) && name.find('/') == std::string::npos;
        std::error_code gone;
        if (ours && !files.contains(name)) fs::remove(folder / name, gone);
    }
}

}  // namespace

std::string delegationInfo(const Build& build) {
    const std::map<std::string, Counts> counts = countsByOperator(build);
    constexpr std::string_view firstHeading = "op_type";
    std::size_t width = firstHeading.size();
    Counts total;
    for (const auto& [op, count] : counts) {
        width = std::max(width, op.size());
        total.delegated += count.delegated;
        total.others += count.others;
    }
    // Scripts look for these labels, which are those of ExecuTorch's own report.
    std::string text = fmt::format(
        "Delegation info:\nTotal delegated subgraphs: {}\nNumber of delegated nodes: {}\n"
        "Number of non-delegated nodes: {}\n\nDelegation table:\n",
        build.plan.partitions.size(), total.delegated, total.others);
    const auto addRow = [&](std::string_view op, const auto& delegated, const auto& others) {
        text += fmt::format("{:<{}}  {:>31}  {:>35}\n", op, width, delegated, others);
    };
    addRow(firstHeading, "occurrences_in_delegated_graphs", "occurrences_in_non_delegated_graphs");
    for (const auto& [op, count] : counts) addRow(op, count.delegated, count.others);
    addRow("Total", total.delegated, total.others);
    return text;
}

Result<std::vector<Path>> writeIntermediates(const Build& build, const Path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return fail("cannot create the folder '{}': {}", folder, error.message());
    const Files files = filesOf(build);
    removeStale(folder, files);

    std::string record;
    for (const auto& [name, pieces] : files) record += name + '\n';
    LD_TRY(writeFileAtomically(folder / recordName, std::vector{Bytes::own(std::move(record))},
                               Durability::Cached));
    std::vector<Path> written;
    for (const auto& [name, pieces] : files) {
        LD_TRY(
            writeFileAtomically(written.emplace_back(folder / name), pieces, Durability::Cached));
    }
    return written;
}

}  // namespace lowerdeck
