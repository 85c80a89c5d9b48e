// docs/reference/operators.md is written from what the compiler does with the test models.

#include "compiler_core/import/import.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/docs/generated_page.h"

namespace lowerdeck::test {
namespace {

struct Column {
    const char* title;
    const char* target;
    QuantScheme precision;
};

constexpr std::array columns{Column{"XNNPACK float", "xnnpack", schemes::fp32},
                             Column{"XNNPACK int8", "xnnpack", schemes::a8w8},
                             Column{"Ethos-U55", "ethos-u55-128", schemes::a8w8},
                             Column{"Ethos-U85", "ethos-u85-256", schemes::a8w8},
                             Column{"Cortex-M", "cortex-m55", schemes::a8w8},
                             Column{"Neutron", "imxrt700", schemes::a8w8},
                             Column{"HTP int8", "sm8650", schemes::a8w8},
                             Column{"HTP fp16", "sm8650", schemes::fp32}};

/// By operator kind, the columns in which some test model has it wholly on the delegate.
using Delegations = std::map<std::string, std::array<bool, columns.size()>>;

void addCase(const std::string& name, Delegations& kinds) {
    if (!importModel(casesFolder() / name / "model.pt2")) return;
    const Case tested = loadCase(name);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const Recipe recipe{.target = columns.at(index).target,
                            .precision = columns.at(index).precision};
        const Result<Plan> plan = planFor(tested.model, recipe, tested.inputs);
        if (!plan) continue;
        const Backend* first = must(findTarget(recipe.target))->accelerator();
        for (const auto& [origin, nodes] : outcomes(*plan, tested.model.origins)) {
            if (nodes.empty() || !origin->target.starts_with("aten.")) continue;
            kinds[origin->kind].at(index) |= std::ranges::all_of(nodes, [&](ValueId id) {
                const Backend* backend = plan->placements[id].backend;
                return backend == first || backend == nullptr;
            });
        }
    }
}

std::string tableOf(const Delegations& kinds) {
    std::string table = "| Operator |";
    std::string rule = "|---|";
    for (const Column& column : columns) {
        table += fmt::format(" {} |", column.title);
        rule += ":-:|";
    }
    table += '\n' + rule + '\n';
    std::string others;
    for (const auto& [kind, delegated] : kinds) {
        if (std::ranges::count(delegated, true) == 0) {
            others += fmt::format("{}`{}`", others.empty() ? "" : ", ", kind);
            continue;
        }
        table += fmt::format("| `{}` |", kind);
        for (const bool each : delegated) table += each ? " ✓ |" : " |";
        table += '\n';
    }
    return table + "\nThese compile, and run on the CPU: " + others + ".\n";
}

TEST(OperatorTable, IsWhatTheCompilerDoes) {
    Delegations kinds;
    for (const std::string& name : caseNames()) addCase(name, kinds);
    expectGenerated("operators.md", '\n' + tableOf(kinds));
}

}  // namespace
}  // namespace lowerdeck::test
