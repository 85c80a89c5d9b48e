#pragma once

#include <memory>
#include <optional>

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// Turns recipes into builds of one model. It imports once and calibrates only what is missing, so
/// that later builds take milliseconds. A build shows one method, and its program holds them all.
/// Calls block; several threads may make them.
class Builder {
public:
    /// What becomes of a node that its vendor's compiler gets wrong. A diagnosis needs it left on
    /// the NPU.
    enum class Miscompiled : std::uint8_t { Move, Leave };

    /// With no resolver, the source must be a .pt2. `installation` has the scripts that run the
    /// vendors' compilers; with none, it is that of the running program.
    explicit Builder(ModelSource source, ModelResolver resolver = {},
                     std::optional<Path> installation = {});
    ~Builder();

    [[nodiscard]] const ModelSource& source() const;
    /// The model of the recipe's method, pinned to the recipe's shapes.
    Result<std::shared_ptr<const Model>> model(const Recipe& recipe, const Progress& progress = {});
    /// The file that it is imported from, with its own preprocessing and classes.
    Result<std::shared_ptr<const ResolvedModel>> resolved(const Progress& progress = {});
    /// `place`, and then `check`.
    Result<BuildPtr> build(const Recipe& recipe, const Progress& progress = {});
    /// Fails with ErrorKind::MissingStatistics if the recipe needs calibration data and names none.
    /// It calls no vendor's tool, so on an NPU target the build still needs `finish`. It has the
    /// repairs and the verdict of an earlier check that covers the recipe, or else awaits its own.
    Result<BuildPtr> place(const Recipe& recipe, const Progress& progress = {});
    /// The build with a verdict of its own, and repaired if it needs that.
    Result<BuildPtr> check(const BuildPtr& build, const Progress& progress = {});
    /// `place`, with a check only if no earlier one covers the recipe. This is what an edit takes.
    Result<BuildPtr> rebuild(const Recipe& recipe, const Progress& progress = {});
    /// The same build with its vendor's payloads and reports, and its program. Partitions that were
    /// compiled before are recalled.
    Result<BuildPtr> finish(const BuildPtr& build, const Progress& progress = {},
                            Miscompiled miscompiled = Miscompiled::Move);
    /// The same, except that a vendor's compiler that is not installed is no failure. The build
    /// then has no program, but can be explored and simulated.
    Result<BuildPtr> finishIfInstalled(const BuildPtr& build, const Progress& progress = {});

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace lowerdeck
