#pragma once

#include "compiler_core/base/files.h"

namespace lowerdeck::test {

Path sourceDir();
Path binaryDir();
/// The Python that ./run installed, with PyTorch.
Path python();

/// A fresh folder that is removed with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

private:
    Path path_;
};

}  // namespace lowerdeck::test
