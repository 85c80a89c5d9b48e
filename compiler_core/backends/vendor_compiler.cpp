#include "compiler_core/backends/vendor_compiler.h"

#include <algorithm>

#include "compiler_core/backends/backend.h"
#include "compiler_core/base/scratch_folder.h"

namespace lowerdeck {
namespace {

bool lacksPayload(const Instruction& instruction) {
    const auto* call = std::get_if<DelegateCall>(&instruction.call);
    return call != nullptr && call->awaitsVendor();
}

Hash keyOf(const VendorJob& job) {
    Hash key = hashOf(job.call.backendId, job.call.source.value().pieces, job.recipe.target,
                      job.recipe.runtime);
    for (const auto& [name, value] : job.recipe.options) key = hashOf(key, name, value);
    return key;
}

Result<VendorOutput> outputFor(const VendorCompiler& compiler, const VendorJob& job,
                               const Toolbox& tools, VendorCache& cache, const Progress& progress) {
    const Hash key = keyOf(job);
    if (const std::optional<NamedFiles> known = cache.find(key)) return compiler.read(job, *known);
    LD_TRY(progress.report(fmt::format("Compiling with {}", compiler.title()), job.call.partition,
                           job.plan.partitions.size()));
    const ScratchFolder folder = LD_TRY(ScratchFolder::create());
    NamedFiles files = LD_TRY(compiler.run(job, tools, folder.path(), progress));
    VendorOutput output = LD_TRY(compiler.read(job, files));
    cache.keep(key, std::move(files));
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

void VendorCache::keep(Hash key, NamedFiles files) {
    constexpr std::size_t mostBytes = std::size_t{512} << 20;
    const std::scoped_lock lock(mutex_);
    entries_.emplace_front(key, std::move(files));
    std::size_t total = 0;
    for (auto entry = std::next(entries_.begin()); entry != entries_.end(); ++entry) {
        for (const auto& [name, bytes] : entry->second) total += bytes.size();
        if (total <= mostBytes) continue;
        entries_.erase(entry, entries_.end());
        break;
    }
}

bool awaitsVendor(const Plan& plan) {
    return std::ranges::any_of(plan.method.instructions, lacksPayload);
}

Result<Plan> runVendorCompilers(Plan plan, const Recipe& recipe, const Toolbox& tools,
                                VendorCache& cache, const Progress& progress) {
    for (Instruction& instruction : plan.method.instructions) {
        if (!lacksPayload(instruction)) continue;
        auto& call = std::get<DelegateCall>(instruction.call);
        const VendorCompiler& compiler = *plan.partitions[call.partition].backend->vendorCompiler();
        Result<VendorOutput> output =
            outputFor(compiler, {plan, call, recipe}, tools, cache, progress);
        if (!output) {
            const ErrorKind kind = output.error().kind;
            if (kind == ErrorKind::Cancelled || kind == ErrorKind::MissingTool)
                return output.error();
            return fail("{} could not compile partition {}", compiler.title(), call.partition + 1)
                .because(output.error());
        }
        call.payload = std::move(output->payload);
        call.specs.merge(output->specs);
        plan.reports[call.partition] = std::move(output->report);
    }
    return plan;
}

}  // namespace lowerdeck
