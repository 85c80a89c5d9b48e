#include "tests/compiler_core/backends/ethos_u/vela_batch.h"

#include <gtest/gtest.h>

#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/backends/ethos_u/verifier.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

NamedFiles resultsIn(const Path& folder) {
    NamedFiles files;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "results"))
        files[entry.path().filename()] = must(readFile(entry.path()));
    return files;
}

void expectUsable(const VendorJob& job, const NamedFiles& files) {
    const Result<VendorOutput> output = ethos_u::vela().read(job, files);
    ASSERT_EQ(errorOf(output), "no error");
    double cycles = 0;
    for (const NodeEstimate& node : output->report.estimate->nodes) cycles += node.cycles;
    EXPECT_EQ(cycles, output->report.estimate->cycles);
}

struct Verified {
    NamedFiles files;
    bool isMended = false;
};

/// What Vela got wrong, a build must mend, or name a node to move for it. Then there are no files.
Verified verify(const VendorJob& job, const Path& folder) {
    ethos_u::Verifier verifier(job.plan.graph, job.plan.partitions[job.call.partition],
                               job.call.source->pieces.front(), toolbox(), {});
    const NamedFiles files = resultsIn(folder);
    if (!must(verifier.differenceOf(files))) {
        EXPECT_GT(verifier.samplesCompared(), 0) << folder;
        return {files};
    }
    const TemporaryFolder scratch;
    const Result<NamedFiles> mended =
        ethos_u::compileVerified(job, velaFor(job.recipe, scratch.path()), {}, {});
    if (!mended) {
        EXPECT_EQ(mended.error().kind, ErrorKind::Miscompiled) << errorOf(mended);
        fmt::print("{} on {}: {}\n", folder.native(), job.recipe.target, errorOf(mended));
        return {};
    }
    fmt::print("{} on {}: {}", folder.native(), job.recipe.target,
               mended->at("_verification.txt").text());
    return {*mended, true};
}

}  // namespace

ethos_u::VelaProcess velaFor(const Recipe& recipe, const Path& folder) {
    return {toolbox(), must(toolbox().find("vela", "Vela")), must(ethos_u::velaFlags(recipe)),
            folder};
}

Samples executeFinished(const Plan& plan, const Recipe& recipe, const Samples& inputs) {
    return execute(finished(plan, recipe), inputs, runtime(),
                   {must(toolbox().plugin("ethos_u")), must(toolbox().plugin("cortex_m"))});
}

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
    std::size_t mended = 0;
    std::size_t moved = 0;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const auto& [entry, job] = jobs[i];
        SCOPED_TRACE(fmt::format("{} on {}, partition {}\n{}", entry->label, entry->recipe.target,
                                 job.call.partition + 1,
                                 printGraph(entry->plan.graph, {.elements = false})));
        const Path folder = root / std::to_string(i);
        const Bytes refusal = must(readFile(folder / "refusal"));
        EXPECT_EQ(refusal.text(), "");
        if (!refusal.empty()) continue;
        const Verified verified = verify(job, folder);
        mended += verified.isMended ? 1 : 0;
        moved += verified.files.empty() ? 1 : 0;
        if (!verified.files.empty()) expectUsable(job, verified.files);
    }
    // A fault of the simulator that barriers happen to hide would reach more.
    EXPECT_LE(mended, jobs.size() / 16);
    EXPECT_LE(moved, jobs.size() / 256);
    fmt::print("{} partitions: {} need further barriers, and {} a node on the CPU\n", jobs.size(),
               mended, moved);
    entries_.clear();
}

}  // namespace lowerdeck::test
