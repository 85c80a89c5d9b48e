#pragma once

#include <algorithm>
#include <functional>
#include <vector>

// Mostly what C++23 has as ranges::contains, append_range and ranges::to.

namespace lowerdeck {

template <typename Value, typename Range = std::initializer_list<Value>,
          typename Key = std::identity>
bool isAmong(const Value& value, Range&& range, Key key = {}) {
    return std::ranges::find(range, value, key) != std::ranges::end(range);
}

/// Moves the items if `more` is a temporary that owns them.
template <typename Container, typename Range>
void appendRange(Container& items, Range&& more) {
    if constexpr (std::ranges::borrowed_range<Range>) {
        items.insert(items.end(), more.begin(), more.end());
    } else {
        items.insert(items.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
    }
}

template <typename Item>
void sortUnique(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

template <typename Item, typename Range, typename Transform>
std::vector<Item> transformed(Range&& range, const Transform& transform) {
    std::vector<Item> items;
    items.reserve(std::size(range));
    for (auto&& each : range) items.emplace_back(std::invoke(transform, each));
    return items;
}

}  // namespace lowerdeck
