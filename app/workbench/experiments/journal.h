#pragma once

#include <map>

#include "compiler_core/base/files.h"
#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

/// The results of an unfinished search: a folder in the cache, with a whole file for each.
class Journal {
public:
    /// `subject` stands for all that the results depend on, besides their own keys.
    static Result<Journal> open(Hash subject, bool resume);

    /// None if it was not written down, or cannot be read.
    [[nodiscard]] std::optional<RunResult> recall(Hash key);
    Result<void> record(Hash key, const RunResult& result);
    void discard() const;

    /// How many results came from an earlier search.
    [[nodiscard]] std::size_t recalled() const { return recalled_; }
    [[nodiscard]] std::size_t size() const { return results_.size(); }

private:
    explicit Journal(Path folder) : folder_(std::move(folder)) {}
    [[nodiscard]] Path fileOf(Hash key) const;

    Path folder_;
    std::map<Hash, RunResult> results_;
    std::size_t recalled_ = 0;
};

}  // namespace lowerdeck
