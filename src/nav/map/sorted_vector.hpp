// Sorted vectors as multisets. Searches read them far more often than edits change them, and moving
// the tail of one is a single block copy.
#pragma once

#include <algorithm>
#include <vector>

namespace throng::nav {

template <class T>
void insert_sorted(std::pmr::vector<T>& items, const T& item) {
    items.insert(std::ranges::upper_bound(items, item), item);
}

/// Erases one copy of `item`, which is there.
template <class T>
void erase_sorted(std::pmr::vector<T>& items, const T& item) {
    items.erase(std::ranges::upper_bound(items, item) - 1);
}

}  // namespace throng::nav
