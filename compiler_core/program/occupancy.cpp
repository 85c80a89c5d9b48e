#include "compiler_core/program/occupancy.h"

#include <algorithm>

namespace lowerdeck {

void Occupancy::add(Ranges& ranges, Range range) {
    const auto first = std::ranges::lower_bound(ranges, range.begin, {}, &Range::end);
    const auto last = std::ranges::upper_bound(ranges, range.end, {}, &Range::begin);
    if (first == last) {
        ranges.insert(first, range);
        return;
    }
    *first = {std::min(first->begin, range.begin), std::max(std::prev(last)->end, range.end)};
    ranges.erase(std::next(first), last);
}

std::size_t Occupancy::takeLowestGap(std::size_t size, std::size_t first, std::size_t last) {
    if (size == 0) return 0;
    struct Place {
        std::size_t index;
        Range steps;
    };
    const auto isCovered = [&](Range steps) {
        return first <= steps.begin && steps.end - 1 <= last;
    };
    std::vector<Place> touched{{0, {0, steps_}}};
    for (std::size_t i = 0; i < touched.size(); ++i) {
        const auto [index, steps] = touched[i];
        if (isCovered(steps)) continue;
        const std::size_t half = (steps.end - steps.begin) / 2;
        const std::size_t middle = steps.begin + half;
        if (first < middle) touched.push_back({index + 1, {steps.begin, middle}});
        if (last >= middle) touched.push_back({index + 2 * half, {middle, steps.end}});
    }

    std::size_t offset = 0;
    for (bool moved = true; moved;) {
        moved = false;
        for (const auto [index, steps] : touched) {
            const Ranges& taken = isCovered(steps) ? periods_[index].ever : periods_[index].always;
            for (auto next = std::ranges::upper_bound(taken, offset, {}, &Range::end);
                 next != taken.end() && next->begin < offset + size; ++next) {
                offset = next->end;
                moved = true;
            }
        }
    }
    for (const auto [index, steps] : touched) {
        add(periods_[index].ever, {offset, offset + size});
        if (isCovered(steps)) add(periods_[index].always, {offset, offset + size});
    }
    return offset;
}

}  // namespace lowerdeck
