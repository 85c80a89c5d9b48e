#pragma once

#include <map>

#include "compiler_core/base/progress.h"
#include "compiler_core/data/data_set.h"

namespace lowerdeck {

/// Samples in an order that only the seed decides, drawn anew for each pass over the data.
class Batches {
public:
    /// It holds about `window` samples at a time, and reads each chunk in the set's own order.
    Batches(DataSet& data, std::uint64_t seed, std::size_t window)
        : data_(data), seed_(seed), window_(window) {}

    /// Those at these positions of the endless sequence.
    Result<std::vector<Sample>> take(std::size_t first, std::size_t count,
                                     const Progress& progress);

private:
    Result<void> load(std::size_t position, const Progress& progress);

    DataSet& data_;
    std::uint64_t seed_;
    std::size_t window_;
    std::optional<std::size_t> pass_;
    std::vector<std::size_t> order_;
    std::map<std::size_t, Sample> held_;
};

/// The numbers below `count`. Unlike `std::shuffle`, it is the same with every library.
std::vector<std::size_t> shuffledIndices(std::size_t count, std::uint64_t seed);

}  // namespace lowerdeck
