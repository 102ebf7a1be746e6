// An array of things that have no default constructor and cannot be moved.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace throng::detail {

/// Returns an array of which each element is made from `argument`.
template <class T, std::size_t size, class Argument>
std::array<T, size> make_array(Argument argument) {
    return [&]<std::size_t... index>(std::index_sequence<index...>) {
        return std::array<T, size>{(static_cast<void>(index), T(argument))...};
    }(std::make_index_sequence<size>());
}

}  // namespace throng::detail
