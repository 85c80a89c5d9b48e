#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// One partition that waits for its payload.
struct VendorJob {
    const Plan& plan;
    const DelegateCall& call;
    const Recipe& recipe;
};

struct VendorOutput {
    Bytes payload;
    NamedFiles specs;  // added to the call's own
    VendorReport report;
    /// Replaces the call's own, if the payload's trace has other steps than the source's operators.
    std::optional<std::vector<DelegateOperator>> operators;
};

/// A vendor's tool, in a child process. The slow half and the half that knows our nodes are apart,
/// so that the first can be remembered across edits.
class VendorCompiler {
public:
    virtual ~VendorCompiler() = default;

    /// "Vela"
    [[nodiscard]] virtual std::string_view title() const = 0;
    /// Covers what the options only point to, such as a file.
    [[nodiscard]] virtual Hash otherInputs(const Recipe& /*recipe*/) const { return 0; }
    /// Recipes with which it computes the same in less memory. They aim at so
    /// many bytes of the NPU's fastest scratch.
    [[nodiscard]] virtual std::vector<Recipe> leanerRecipes(const Recipe& /*recipe*/,
                                                            std::size_t /*bytes*/) const {
        return {};
    }

    /// Whether the builder should hold its payloads, in their emulator, against our simulation.
    [[nodiscard]] virtual bool needsEmulation(const Recipe& /*recipe*/) const { return false; }

    /// What it yields may depend on the call's source, the recipe's target, runtime and options,
    /// and `otherInputs` alone. `folder` is empty, and is removed afterwards. Several run at once.
    [[nodiscard]] virtual Result<NamedFiles> run(const VendorJob& job, const Toolbox& tools,
                                                 const Path& folder,
                                                 const Progress& progress) const = 0;
    [[nodiscard]] virtual Result<VendorOutput> read(const VendorJob& job,
                                                    const NamedFiles& files) const = 0;
};

/// What vendors' compilers made of recent partitions, by content. Safe to share between threads.
class VendorCache {
public:
    [[nodiscard]] std::optional<NamedFiles> find(Hash key);
    void insert(Hash key, NamedFiles files);

private:
    std::mutex mutex_;
    std::list<std::pair<Hash, NamedFiles>> entries_;  // the latest first
};

/// Whether `link` must wait for `runVendorCompilers`.
bool awaitsVendor(const Plan& plan);

/// Gives every partition its payload and its report, one a core at a time. A failure names the
/// partition.
Result<Plan> runVendorCompilers(Plan plan, const Recipe& recipe, const Toolbox& tools,
                                VendorCache& cache, const Progress& progress = {});

}  // namespace lowerdeck
