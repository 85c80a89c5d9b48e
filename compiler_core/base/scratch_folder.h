#pragma once

#include "compiler_core/base/files.h"

namespace lowerdeck {

/// A fresh folder in the system's temporary folder, which is removed with its contents.
class ScratchFolder {
public:
    static Result<ScratchFolder> create();
    ScratchFolder(ScratchFolder&& other) noexcept;
    ScratchFolder& operator=(ScratchFolder&&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    explicit ScratchFolder(Path path) : path_(std::move(path)) {}

    Path path_;
};

}  // namespace lowerdeck
