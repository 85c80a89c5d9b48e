#include "compiler_core/backends/api/vendor_compiler.h"

#include <algorithm>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/base/parallel.h"
#include "compiler_core/base/scratch_folder.h"

namespace lowerdeck {
namespace {

bool lacksPayload(const Instruction& instruction) {
    const auto* call = std::get_if<DelegateCall>(&instruction.call);
    return call != nullptr && call->awaitsVendor();
}

const VendorCompiler& compilerOf(const VendorJob& job) {
    return *job.plan.partitions[job.call.partition].backend->vendorCompiler();
}

Hash keyOf(const VendorJob& job) {
    Hash key = hashOf(job.call.backendId, job.call.source.value().pieces, job.recipe.target,
                      job.recipe.runtime, compilerOf(job).otherInputs(job.recipe));
    for (const auto& [name, value] : job.recipe.options) key = hashOf(key, name, value);
    if (!job.recipe.board) return key;
    for (const auto& [name, value] : job.recipe.board->options)
        key = hashOf(key, "board", name, value);
    return key;
}

Result<VendorOutput> outputFor(const VendorJob& job, const Toolbox& tools, VendorCache& cache,
                               const Progress& progress) {
    const VendorCompiler& compiler = compilerOf(job);
    const Hash key = keyOf(job);
    if (const std::optional<NamedFiles> known = cache.find(key)) return compiler.read(job, *known);
    LD_TRY(progress.report(fmt::format("Compiling with {}", compiler.title()), job.call.partition,
                           job.plan.partitions.size()));
    const ScratchFolder folder = LD_TRY(ScratchFolder::create());
    NamedFiles files = LD_TRY(compiler.run(job, tools, folder.path(), progress));
    VendorOutput output = LD_TRY(compiler.read(job, files));
    cache.insert(key, std::move(files));
    return output;
}

}  // namespace

std::optional<NamedFiles> VendorCache::find(Hash key) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(entries_, key, &std::pair<Hash, NamedFiles>::first);
    if (found == entries_.end()) return {};
    entries_.splice(entries_.begin(), entries_, found);
    return found->second;
}

void VendorCache::insert(Hash key, NamedFiles files) {
    constexpr std::size_t maxBytes = std::size_t{512} << 20;
    const std::scoped_lock lock(mutex_);
    entries_.emplace_front(key, std::move(files));
    std::size_t total = 0;
    for (auto entry = std::next(entries_.begin()); entry != entries_.end(); ++entry) {
        for (const auto& [name, bytes] : entry->second) total += bytes.size();
        if (total <= maxBytes) continue;
        entries_.erase(entry, entries_.end());
        break;
    }
}

bool awaitsVendor(const Plan& plan) {
    return std::ranges::any_of(plan.method.instructions, lacksPayload) ||
           std::ranges::any_of(plan.others, [](const auto& other) { return awaitsVendor(*other); });
}

Result<Plan> runVendorCompilers(Plan plan, const Recipe& recipe, const Toolbox& tools,
                                VendorCache& cache, const Progress& progress) {
    std::vector<DelegateCall*> calls;
    for (Instruction& instruction : plan.method.instructions) {
        if (lacksPayload(instruction)) calls.push_back(&std::get<DelegateCall>(instruction.call));
    }
    std::vector<VendorOutput> outputs(calls.size());
    const auto compileOne = [&](std::size_t index, std::size_t worker) -> Result<void> {
        const VendorJob job{plan, *calls[index], recipe};
        // A listener expects to be called on the caller's thread, which is worker 0.
        Result<VendorOutput> output =
            outputFor(job, tools, cache, worker == 0 ? progress : Progress{progress.stop});
        if (!output) {
            if (output.error().kind != ErrorKind::Failure) return output.error();
            return fail("{} could not compile partition {}", compilerOf(job).title(),
                        job.call.partition + 1)
                .because(output.error());
        }
        outputs[index] = *std::move(output);
        return {};
    };
    LD_TRY(forEachIndex(calls.size(), compileOne, progress));
    for (std::size_t i = 0; i < calls.size(); ++i) {
        DelegateCall& call = *calls[i];
        call.payload = std::move(outputs[i].payload);
        call.specs.merge(outputs[i].specs);
        if (outputs[i].operators) call.operators = *std::move(outputs[i].operators);
        plan.reports[call.partition] = std::move(outputs[i].report);
    }
    return plan;
}

}  // namespace lowerdeck
