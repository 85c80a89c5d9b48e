#pragma once

#include <cstddef>
#include <vector>

namespace lowerdeck {

/// Which bytes of an arena are taken at which steps. A tree over the steps keeps it fast when
/// thousands of tensors are alive at once, as in an unrolled recurrent layer.
class Occupancy {
public:
    explicit Occupancy(std::size_t steps) : steps_(steps), periods_(2 * steps - 1) {}

    /// Takes the lowest `size` bytes that are free from step `first` through `last`, and returns
    /// their offset.
    std::size_t takeLowestGap(std::size_t size, std::size_t first, std::size_t last);

private:
    struct Range {
        std::size_t begin;
        std::size_t end;
    };
    using Ranges = std::vector<Range>;  // in order, and none touches the next

    /// A run of steps. Its first half follows it in `periods_`, and then its second.
    struct Period {
        Ranges always;  // taken for all of it, and not for all of its parent
        Ranges ever;    // `always`, and the same of every part of it
    };

    static void add(Ranges& ranges, Range range);

    std::size_t steps_;
    std::vector<Period> periods_;
};

}  // namespace lowerdeck
