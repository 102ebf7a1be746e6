#include "source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <system_error>

namespace throng::io {
namespace {

constexpr std::string_view blanks = " \t\r\n";

}  // namespace

std::string Location::place() const {
    const std::string name = as_chars(file->u8string());
    return line == 0 ? name : fmt::format("{}:{}", name, line);
}

std::string Location::say(std::string_view text) const {
    return fmt::format("{}: {}", place(), text);
}

void Location::fail(std::string_view cause, ErrorCode code) const {
    throw Failure({code, say(cause)});
}

void check_file_size(std::uintmax_t bytes, std::size_t most_megabytes,
                     const std::filesystem::path& file) {
    if (bytes <= most_megabytes << 20U) return;
    Location{&file}.fail(fmt::format("is larger than the limit of {} MiB", most_megabytes),
                         ErrorCode::limit);
}

std::string plain_text(std::string text, const std::filesystem::path& file) {
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (text.substr(0, 2).find('\0') != std::string::npos) {
        Location{&file, 1}.fail(
            "this is not text, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8");
    }
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    return text;
}

std::filesystem::path path_from_utf8(std::string_view name) {
    return std::u8string(name.begin(), name.end());
}

std::string extension_of(const std::filesystem::path& file) {
    return lower_case(as_chars(file.extension().u8string()));
}

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end);
    // A line ending that was converted twice has several. Looking further would be quadratic.
    const std::string_view ending = rest_.substr(0, 4);
    const std::size_t returns = std::min(ending.find_first_not_of('\r'), ending.size());
    const bool newline_follows = rest_.substr(returns).starts_with('\n');
    rest_.remove_prefix(newline_follows ? returns + 1 : std::min<std::size_t>(returns, 1));
    if (!one_line_) ++here_.line;
    return trim(line);
}

std::optional<std::string_view> Lines::next_filled() {
    std::optional<std::string_view> line = next();
    while (line && line->empty()) line = next();
    return line;
}

Location LineCounter::at(std::ptrdiff_t offset) {
    offset = std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    const auto [from, to] = std::minmax(offset_, offset);
    const std::ptrdiff_t breaks = std::count(text_.begin() + from, text_.begin() + to, '\n');
    here_.line += offset > offset_ ? breaks : -breaks;
    offset_ = offset;
    return here_;
}

void check_depth(int depth, Location here) {
    constexpr int deepest = 256;
    if (depth <= deepest) return;
    here.fail(fmt::format("it is nested more than {} deep", deepest), ErrorCode::limit);
}

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    std::int64_t value = 0;
    const char* last = word.data() + word.size();
    const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, value);
    const std::string_view rest(end, last);
    const bool is_whole =
        rest.empty() ||
        (rest.starts_with(".0") && rest.find_first_not_of('0', 1) == std::string_view::npos);
    if (error != std::errc{} || !is_whole) return std::nullopt;
    return value;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (std::string_view rest = text.substr(0, longest); !rest.empty();) {
        const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
        const bool plain = is_plain(rest.front());
        const std::string_view run(
            rest.begin(), std::ranges::find_if(rest, [&](char c) { return is_plain(c) != plain; }));
        // fmt keeps the letters of valid UTF-8, and adds quotes.
        const std::string escaped = fmt::format("{:?}", run);
        shown += plain ? run : std::string_view(escaped).substr(1, escaped.size() - 2);
        rest.remove_prefix(run.size());
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace throng::io
