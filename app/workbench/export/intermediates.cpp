#include "app/workbench/export/intermediates.h"

#include <algorithm>
#include <map>

#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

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

std::vector<std::string> staleFiles(const Path& folder, const Files& files) {
    const Result<std::string> record = readTextFile(folder / recordName);
    std::vector<std::string> stale;
    for (const std::string_view name : split(record ? *record : std::string_view(), '\n')) {
        if (name.starts_with(partitionStem) && !contains(name, "/") &&
            !files.contains(std::string(name)))
            stale.emplace_back(name);
    }
    return stale;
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
    StagedFolder staged = LD_TRY(StagedFolder::create(folder));
    const Files files = filesOf(build);
    std::string record;
    std::vector<Path> written;
    for (const auto& [name, pieces] : files) {
        LD_TRY(staged.write(name, pieces, Durability::Cached));
        record += name + '\n';
        written.push_back(folder / name);
    }
    LD_TRY(staged.write(recordName, std::vector{Bytes::own(record)}, Durability::Cached));
    LD_TRY(staged.commit(staleFiles(folder, files)));
    return written;
}

}  // namespace lowerdeck
