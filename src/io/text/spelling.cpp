#include "spelling.hpp"

#include <algorithm>

namespace throng::io {
namespace {

bool is_same_letter(char a, char b) {
    const auto fold = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return fold(a) == fold(b);
}

bool starts_a_letter(char c) {
    return (c & 0xc0) != 0x80;
}

/// Of UTF-8, which may start in the middle of a letter.
bool is_at_most_one_letter(std::string_view text) {
    return text.empty() || std::ranges::none_of(text.substr(1), starts_a_letter);
}

/// Any two such names are a letter or two apart.
bool is_short(std::string_view name) {
    return name.size() <= 8 && std::ranges::count_if(name, starts_a_letter) < 3;
}

}  // namespace

bool is_one_letter_off(std::string_view a, std::string_view b) {
    if (a == b) return false;
    const bool are_short = is_short(a) && is_short(b);
    while (!a.empty() && !b.empty() && is_same_letter(a.front(), b.front())) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    while (!a.empty() && !b.empty() && is_same_letter(a.back(), b.back())) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    if (a.empty() && b.empty()) return true;
    const bool is_swap =
        a.size() == 2 && b.size() == 2 && is_same_letter(a[0], b[1]) && is_same_letter(a[1], b[0]);
    if (are_short || (!is_swap && !(is_at_most_one_letter(a) && is_at_most_one_letter(b))))
        return false;
    const auto is_number = [](std::string_view text) {
        return text.find_first_not_of("0123456789") == std::string_view::npos;
    };
    return !is_number(a) || !is_number(b);
}

}  // namespace throng::io
