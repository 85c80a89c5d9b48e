#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "compiler_core/base/file_system.h"

namespace lowerdeck {

/// Writes several files all or none. Write them into `path()`, a hidden folder, and `commit`.
/// Until then the destination's files do not change. What a killed process staged is removed by the
/// next StagedFolder in the same place.
class StagedFolder {
public:
    enum class Mode : std::uint8_t {
        Merge,   // other files in the destination stay, and so do those whose content is the same
        Replace  // the destination becomes the staged folder, and what it held is deleted
    };

    /// Merging creates the destination and its parents; replacing needs the parent to exist.
    static Result<StagedFolder> create(const Path& destination, Mode mode = Mode::Merge);
    StagedFolder(StagedFolder&& other) noexcept;
    StagedFolder& operator=(StagedFolder&&) = delete;
    ~StagedFolder();

    [[nodiscard]] const Path& path() const { return staged_; }
    /// Stages one file, and its folder if need be. Errors name it as it will be in the destination.
    Result<void> write(const Path& name, std::span<const Bytes> pieces,
                       Durability durability = Durability::Flushed) const;
    Result<void> write(const Path& name, std::string_view text) const;

    /// A merge also removes the `stale` names from the destination, in the same step.
    Result<void> commit(std::span<const std::string> stale = {});

private:
    StagedFolder(Path destination, Path hidden, Mode mode);

    Path destination_;
    Path hidden_;  // holds `staged_`, and the replaced files during a commit
    Path staged_;
    Mode mode_;
    Descriptor lock_;
};

}  // namespace lowerdeck
