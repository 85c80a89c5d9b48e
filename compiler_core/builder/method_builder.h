#pragma once

#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// What `Builder` does for one method. Its recipes name no methods, and its programs hold no
/// others.
class MethodBuilder {
public:
    /// `program` is its name in the archive, and `name` the one that it gets. With neither, it is
    /// the first.
    MethodBuilder(ModelSource source, ModelResolver resolver, std::optional<Path> installation,
                  std::string program = {}, std::string name = {},
                  std::vector<std::string> programs = {});
    ~MethodBuilder();

    [[nodiscard]] const ModelSource& source() const;
    Result<std::shared_ptr<const Model>> model(const Recipe& recipe, const Progress& progress);
    /// The buffers that only other methods write. If they change, the model is imported again.
    Result<void> setForeignStates(std::vector<std::string> names, const Progress& progress);
    Result<std::shared_ptr<const ResolvedModel>> resolved(const Progress& progress);
    Result<BuildPtr> place(const Recipe& recipe, const Progress& progress);
    Result<BuildPtr> check(const BuildPtr& build, const Progress& progress);
    Result<BuildPtr> finish(const BuildPtr& build, const Progress& progress,
                            Builder::Miscompiled miscompiled);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace lowerdeck
