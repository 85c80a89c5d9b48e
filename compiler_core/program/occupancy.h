#pragma once

#include <cstddef>
#include <vector>

namespace lowerdeck {

/// Which bytes of an arena are taken at which steps. A tree over the steps keeps it fast when
/// thousands of tensors are alive at once, as in an unrolled recurrent layer.
class Occupancy {
public:
    explicit Occupancy(std::size_t steps) : steps_(steps), periods_(2 * steps - 1) {}

    /// The lowest offset, from `from` on, of `size` bytes that are free from step `first` through
    /// `last`.
    [[nodiscard]] std::size_t lowestGap(std::size_t from, std::size_t size, std::size_t first,
                                        std::size_t last) const;
    /// Takes the bytes from `begin` up to `end`.
    void take(std::size_t begin, std::size_t end, std::size_t first, std::size_t last);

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

    struct Place {
        std::size_t index;
        Range steps;
        bool isCovered = false;
    };

    static void add(Ranges& ranges, Range range);
    /// The periods that these steps cover, and those above them.
    [[nodiscard]] std::vector<Place> touchedBy(std::size_t first, std::size_t last) const;

    std::size_t steps_;
    std::vector<Period> periods_;
};

}  // namespace lowerdeck
