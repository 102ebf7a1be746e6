#include "throng/core/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "throng/core/detail/messages.hpp"

namespace throng {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 100;
    if (name.size() > longest_compared) return {};
    std::size_t too_far = 1 + (name.size() + 1) / 3;
    std::string text;
    for (const std::string_view candidate : known) {
        if (candidate.size() >= name.size() + too_far) continue;
        if (const std::size_t distance = edit_distance(name, candidate); distance < too_far) {
            too_far = distance;
            text = "; did you mean " + detail::in_quotes(candidate) + "?";
        }
    }
    return text;
}

}  // namespace throng
