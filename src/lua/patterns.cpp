// How much a pattern can backtrack, which decides the price of matching it.
#include <algorithm>
#include <bitset>

#include "machine.hpp"

namespace throng::lua {
namespace {

using ByteSet = std::bitset<256>;

ByteSet byte_range(unsigned char first, unsigned char last) {
    if (last < first) return {};
    return ~ByteSet() >> (255U - last + first) << first;
}

/// What follows a `%`, in the C locale.
ByteSet bytes_of_class(char letter) {
    constexpr std::array<std::string_view, 10> classes{
        "aAZaz",   "d09", "g!~",     "laz",     "p!/:@[`{~",
        "s\t\r  ", "uAZ", "w09AZaz", "x09AFaf", std::string_view("c\0\x1f\x7f\x7f", 5)};
    for (const std::string_view ranges : classes) {
        const bool is_negated = letter == ranges.front() - 'a' + 'A';
        if (letter != ranges.front() && !is_negated) continue;
        ByteSet bytes;
        for (std::size_t i = 1; i < ranges.size(); i += 2) {
            bytes |= byte_range(static_cast<unsigned char>(ranges[i]),
                                static_cast<unsigned char>(ranges[i + 1]));
        }
        return is_negated ? ~bytes : bytes;
    }
    if (letter == 'z' || letter == 'Z') return letter == 'z' ? ByteSet(1) : ~ByteSet(1);
    return ByteSet().set(static_cast<unsigned char>(letter));
}

struct PatternPart {
    ByteSet first = ~ByteSet();  ///< What it can start with.
    bool repeats = false;
    bool may_be_empty = false;
    bool matches_any_rest = false;
};

/// The parts of a pattern, less its parentheses. A malformed one ends early, as matching does.
class PatternParts {
public:
    explicit PatternParts(std::string_view pattern) : rest_(pattern) {}

    /// Gives `$` as a part that no byte can start.
    std::optional<PatternPart> next() {
        while (rest_.starts_with('(') || rest_.starts_with(')')) take();
        if (rest_.empty()) return std::nullopt;
        if (rest_ == "$" && take() == '$') return PatternPart{{}};
        if (rest_.size() > 1 && rest_[0] == '%' &&
            std::string_view("bf0123456789").find(rest_[1]) != std::string_view::npos) {
            return take_special();
        }
        PatternPart part{take_class()};
        part.repeats =
            !rest_.empty() && std::string_view("*+-?").find(rest_[0]) != std::string_view::npos;
        const char repeat = part.repeats ? take() : '\0';
        part.may_be_empty = part.repeats && repeat != '+';
        part.matches_any_rest = part.first.all() && (repeat == '*' || repeat == '-');
        return part;
    }

private:
    char take() {
        if (rest_.empty()) return '\0';
        return std::exchange(rest_, rest_.substr(1)).front();
    }

    /// A balance, a frontier or a back reference.
    PatternPart take_special() {
        take();
        const char letter = take();
        if (letter == 'b') rest_.remove_prefix(std::min<std::size_t>(2, rest_.size()));
        if (letter == 'f') take_class();
        return {.repeats = letter != 'f'};
    }

    ByteSet take_class() {
        const char first = take();
        if (first == '%') return bytes_of_class(take());
        if (first == '[') return take_set();
        return first == '.' ? ~ByteSet() : ByteSet().set(static_cast<unsigned char>(first));
    }

    ByteSet take_set() {
        const bool is_negated = rest_.starts_with('^') && take() == '^';
        // Lua finds its end first. Its first member may be a bracket.
        std::size_t size = 0;
        while (size < rest_.size() && (size == 0 || rest_[size] != ']'))
            size += rest_[size] == '%' ? 2 : 1;
        const std::string_view members = rest_.substr(0, size);
        rest_.remove_prefix(std::min(size + 1, rest_.size()));
        ByteSet bytes;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const auto low = static_cast<unsigned char>(members[i]);
            if (low == '%' && i + 1 < members.size()) {
                bytes |= bytes_of_class(members[++i]);
            } else if (i + 2 < members.size() && members[i + 1] == '-') {
                bytes |= byte_range(low, static_cast<unsigned char>(members[i += 2]));
            } else {
                bytes.set(low);
            }
        }
        return is_negated ? ~bytes : bytes;
    }

    std::string_view rest_;
};

/// What is left of a pattern after one of its parts.
struct Sequel {
    ByteSet first;
    bool may_be_empty = true;
    bool holds_at_end = true;  ///< Of the text.
};

Sequel sequel_of(PatternParts parts) {
    Sequel sequel;
    while (const std::optional<PatternPart> part = parts.next()) {
        sequel.first |= part->first;
        if (!part->may_be_empty) return {sequel.first, false, part->first.none() && !parts.next()};
    }
    return sequel;
}

}  // namespace

/// The start is one, unless it is anchored, and so is each repeat that may hand some of its text to
/// the part after it. All other repeats together are one more, since they read the text once.
int count_choices(std::string_view pattern, bool may_anchor) {
    const bool is_anchored = may_anchor && pattern.starts_with('^');
    PatternParts parts(pattern.substr(std::size_t{is_anchored}));
    int choices = int{!is_anchored};
    int before_last = 0;  // What comes before a `.-` that cannot fail is never tried again.
    bool scans = false;
    while (const std::optional<PatternPart> part = parts.next()) {
        if (!part->repeats) continue;
        const Sequel sequel = sequel_of(parts);
        if (sequel.may_be_empty) continue;
        if (part->matches_any_rest && sequel.holds_at_end) {
            before_last =
                std::max(before_last, std::exchange(choices, 0) + int{std::exchange(scans, false)});
        }
        const bool is_choice = (part->first & sequel.first).any();
        choices += int{is_choice};
        scans = scans || !is_choice;
    }
    return std::max({before_last, choices + int{scans}, 1});
}

}  // namespace throng::lua
