#pragma once

#include <functional>
#include <optional>

#include "app/workbench/document/job_registry.h"
#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// Builds the latest recipe in the background, in stages: the placement, which takes
/// milliseconds; its check and any repair; and what a vendor's compiler makes of it. A newer recipe
/// stops them all.
class BackgroundBuild : public QObject {
    Q_OBJECT

public:
    /// Whether a vendor's compiler that fails is a failure. One that is not installed never is.
    enum class Vendor : std::uint8_t { Needed, Optional };
    using Source = std::function<Result<BuildPtr>(const Progress&)>;

    explicit BackgroundBuild(JobRegistry& jobs);

    void start(std::shared_ptr<Builder> builder, Recipe recipe);
    /// Runs the vendor's compiler again, if the build still lacks it.
    void finish();
    void clear();

    /// The last placement that succeeded, which may be of an earlier recipe; or null.
    [[nodiscard]] const BuildPtr& build() const { return build_; }
    /// Why the latest recipe has no placement.
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    /// Why it has a placement but no program.
    [[nodiscard]] const std::optional<Error>& vendorError() const { return vendorError_; }
    /// Of the compiler that the last stage runs: "Vela".
    [[nodiscard]] std::string_view vendorTitle() const;

    [[nodiscard]] bool placing() const { return placing_.running(); }
    [[nodiscard]] bool checking() const { return checking_.running(); }
    [[nodiscard]] bool finishing() const { return finishing_.running(); }
    /// The latest recipe's build if nothing is left to do for it; or null.
    [[nodiscard]] BuildPtr settled() const;
    /// Yields the latest recipe's build on any thread, whatever is edited meanwhile.
    [[nodiscard]] Source source(Vendor vendor) const;

Q_SIGNALS:
    /// There is another graph, from the placement or from a repair; or an error.
    void placed();
    /// A later stage has ended, or has begun again. The graph is the same.
    void vendorChanged();

private:
    void take(const Result<BuildPtr>& build, std::optional<Error>& error);
    void advance();
    void startCheck();
    void startVendor();
    void cancel();

    std::shared_ptr<Builder> builder_;
    Recipe recipe_;
    BuildPtr build_;
    std::optional<Error> error_;
    std::optional<Error> vendorError_;
    LatestJob placing_;
    LatestJob checking_;
    LatestJob finishing_;
};

}  // namespace lowerdeck
