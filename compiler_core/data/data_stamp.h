#pragma once

#include <map>
#include <span>

#include "compiler_core/base/files.h"
#include "compiler_core/base/hash.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// The state of every file and folder of a data set, for a cache that must follow their content.
/// It goes by each file's time of last status change, which every write advances and no program can
/// set back, so it need not read gigabytes. Take it before the data is read.
class DataStamp {
public:
    explicit DataStamp(const DataSource& source);

    /// Leaves out files in the data set's folder, so that `isCurrent` costs less.
    void ignore(std::span<const std::string> names);

    [[nodiscard]] bool isCurrent() const;
    [[nodiscard]] Hash hash() const;

private:
    Path location_;
    std::map<Path, Hash> states_;
};

}  // namespace lowerdeck
