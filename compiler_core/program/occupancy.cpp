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

std::vector<Occupancy::Place> Occupancy::touchedBy(std::size_t first, std::size_t last) const {
    std::vector<Place> touched{{0, {0, steps_}}};
    for (std::size_t i = 0; i < touched.size(); ++i) {
        const std::size_t index = touched[i].index;
        const Range steps = touched[i].steps;
        touched[i].isCovered = first <= steps.begin && steps.end - 1 <= last;
        if (touched[i].isCovered) continue;
        const std::size_t half = (steps.end - steps.begin) / 2;
        const std::size_t middle = steps.begin + half;
        if (first < middle) touched.push_back({index + 1, {steps.begin, middle}});
        if (last >= middle) touched.push_back({index + 2 * half, {middle, steps.end}});
    }
    return touched;
}

std::size_t Occupancy::lowestGap(std::size_t from, std::size_t size, std::size_t first,
                                 std::size_t last) const {
    if (size == 0) return from;
    const std::vector<Place> touched = touchedBy(first, last);
    std::size_t offset = from;
    for (bool moved = true; moved;) {
        moved = false;
        for (const Place& place : touched) {
            const Period& period = periods_[place.index];
            const Ranges& taken = place.isCovered ? period.ever : period.always;
            for (auto next = std::ranges::upper_bound(taken, offset, {}, &Range::end);
                 next != taken.end() && next->begin < offset + size; ++next) {
                offset = next->end;
                moved = true;
            }
        }
    }
    return offset;
}

void Occupancy::take(std::size_t begin, std::size_t end, std::size_t first, std::size_t last) {
    if (begin == end) return;
    for (const Place& place : touchedBy(first, last)) {
        add(periods_[place.index].ever, {begin, end});
        if (place.isCovered) add(periods_[place.index].always, {begin, end});
    }
}

}  // namespace lowerdeck
