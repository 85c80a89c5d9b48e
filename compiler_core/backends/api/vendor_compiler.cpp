#include "compiler_core/backends/api/vendor_compiler.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "compiler_core/backends/api/backend.h"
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
    cache.keep(key, std::move(files));
    return output;
}

/// Jobs start in order and none starts after a failure, so the first failure is always the same.
std::vector<Result<VendorOutput>> outputsFor(std::span<const VendorJob> jobs, const Toolbox& tools,
                                             VendorCache& cache, const Progress& progress) {
    std::vector<Result<VendorOutput>> outputs(jobs.size(), VendorOutput{});
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const Progress& own) {
        for (std::size_t i = next++; i < jobs.size(); i = next++) {
            outputs[i] = outputFor(jobs[i], tools, cache, own);
            if (!outputs[i]) next = jobs.size();
        }
    };
    const std::size_t threads =
        std::min<std::size_t>(jobs.size(), std::thread::hardware_concurrency());
    // A listener expects to be called on the caller's thread.
    const Progress silent{progress.stop};
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < threads; ++i) others.emplace_back([&] { work(silent); });
    work(progress);
    others.clear();
    return outputs;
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
    return std::ranges::any_of(plan.method.instructions, lacksPayload);
}

Result<Plan> runVendorCompilers(Plan plan, const Recipe& recipe, const Toolbox& tools,
                                VendorCache& cache, const Progress& progress) {
    std::vector<DelegateCall*> calls;
    std::vector<VendorJob> jobs;
    for (Instruction& instruction : plan.method.instructions) {
        if (!lacksPayload(instruction)) continue;
        calls.push_back(&std::get<DelegateCall>(instruction.call));
        jobs.push_back({plan, *calls.back(), recipe});
    }
    std::vector<Result<VendorOutput>> outputs = outputsFor(jobs, tools, cache, progress);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        DelegateCall& call = *calls[i];
        Result<VendorOutput>& output = outputs[i];
        if (!output) {
            const ErrorKind kind = output.error().kind;
            if (kind != ErrorKind::Failure) return output.error();
            return fail("{} could not compile partition {}", compilerOf(jobs[i]).title(),
                        call.partition + 1)
                .because(output.error());
        }
        call.payload = std::move(output->payload);
        call.specs.merge(output->specs);
        if (output->operators) call.operators = *std::move(output->operators);
        plan.reports[call.partition] = std::move(output->report);
    }
    return plan;
}

}  // namespace lowerdeck
