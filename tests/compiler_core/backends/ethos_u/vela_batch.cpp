#include "tests/compiler_core/backends/ethos_u/vela_batch.h"

#include <gtest/gtest.h>

#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

void expectUsable(const VendorJob& job, const Path& folder) {
    ASSERT_EQ(std::string(must(readFile(folder / "refusal")).text()), "");
    NamedFiles files;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "results"))
        files[entry.path().filename()] = must(readFile(entry.path()));
    const Result<VendorOutput> output = ethos_u::vela().read(job, files);
    ASSERT_EQ(errorOf(output), "no error");
    double cycles = 0;
    for (const NodeEstimate& node : output->report.estimate->nodes) cycles += node.cycles;
    EXPECT_EQ(cycles, output->report.estimate->cycles);
}

}  // namespace

void VelaBatch::add(std::string label, const Plan& plan, const Recipe& recipe) {
    entries_.push_back({std::move(label), plan, recipe});
}

void VelaBatch::expectAllCompile() {
    const TemporaryFolder root;
    std::vector<std::pair<const Entry*, VendorJob>> jobs;
    for (const Entry& entry : entries_) {
        for (const Instruction& instruction : entry.plan.method.instructions) {
            const auto* call = std::get_if<DelegateCall>(&instruction.call);
            if (call == nullptr || !call->awaitsVendor()) continue;
            const Path folder = root / std::to_string(jobs.size());
            create_directory(folder);
            must(writeFileAtomically(folder / "partition.tosa", call->source->pieces,
                                     Durability::Cached));
            const Bytes flags = Bytes::own(joined(must(ethos_u::velaFlags(entry.recipe)), "\n"));
            must(writeFileAtomically(folder / "flags", std::span(&flags, 1), Durability::Cached));
            jobs.emplace_back(&entry, VendorJob{entry.plan, *call, entry.recipe});
        }
    }
    const Path script = sourceDir() / "tests/compiler_core/backends/ethos_u/vela_batch.py";
    const std::string modules =
        must(toolbox().find("vela", "Vela")).native() + ":" + toolbox().scripts.native();
    const Finished finished =
        must(runCommand({.program = python(),
                         .arguments = {"-B", script, root.path()},
                         .environment = {{"PYTHONPATH", modules}, {"OMP_NUM_THREADS", "1"}},
                         .timeout = std::chrono::minutes(30)}));
    ASSERT_EQ(finished.exitCode, 0) << finished.errors;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const auto& [entry, job] = jobs[i];
        SCOPED_TRACE(fmt::format("{} on {}, partition {}\n{}", entry->label, entry->recipe.target,
                                 job.call.partition + 1,
                                 printGraph(entry->plan.graph, {.elements = false})));
        expectUsable(job, root / std::to_string(i));
    }
    entries_.clear();
}

}  // namespace lowerdeck::test
