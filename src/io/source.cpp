#include "source.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <memory>
#include <system_error>

#include "unicode.hpp"

namespace throng::io {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Fails with `fault`, at its line, if `text` is not in that encoding.
std::string to_utf8(std::string text, const char* encoding, std::string_view fault,
                    const std::filesystem::path& file) {
    std::string converted(text.size() + text.size() / 2, '\0');
    char* in = text.data();
    char* out = converted.data();
    std::size_t unread = text.size();
    std::size_t room = converted.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        Location{&file, 1}.fail(fmt::format("this system cannot read {}", encoding));
    }
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    converted.resize(converted.size() - room);
    if (unread > 0) LineCounter(converted, file).at(std::ssize(converted)).fail(fault);
    return converted;
}

}  // namespace

std::string Location::say(std::string_view text) const {
    if (line == 0) return fmt::format("{}: {}", file->string(), text);
    return fmt::format("{}:{}: {}", file->string(), line, text);
}

void Location::fail(std::string_view cause, ErrorCode code) const {
    throw Failure({code, say(cause)});
}

std::string read_bytes(const std::filesystem::path& file, std::size_t most_megabytes) {
    const Location whole{&file};
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        whole.fail("is a folder, not a file", ErrorCode::io);
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        const int cause = errno;
        whole.fail("cannot be read: " + std::generic_category().message(cause),
                   cause == ENOENT ? ErrorCode::not_found : ErrorCode::io);
    }
    const auto check_size = [&](std::uintmax_t bytes) {
        if (bytes > most_megabytes << 20U) {
            whole.fail(fmt::format("is larger than the limit of {} MiB", most_megabytes),
                       ErrorCode::limit);
        }
    };
    std::string text;
    if (std::filesystem::is_regular_file(file, ignored)) {
        const std::uintmax_t size = std::filesystem::file_size(file, ignored);
        check_size(size);
        text.reserve(size);
    }

    // In pieces, since a pipe has no size.
    std::array<char, 1U << 16U> buffer{};
    while (stream.read(buffer.data(), buffer.size()).gcount() > 0) {
        const auto count = static_cast<std::size_t>(stream.gcount());
        check_size(text.size() + count);
        text.append(buffer.data(), count);
    }
    if (stream.bad()) whole.fail("could not be read to its end", ErrorCode::io);
    return text;
}

std::string read_text(const std::filesystem::path& file, std::size_t most_megabytes) {
    std::string text = read_bytes(file, most_megabytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        const char* encoding = text.front() == '\xff' ? "UTF-16LE" : "UTF-16BE";
        text = to_utf8(std::move(text), encoding,
                       "the file starts as UTF-16, but is damaged or cut short here", file);
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    if (text.substr(0, 2).find('\0') != std::string::npos) {
        Location{&file, 1}.fail(
            "this is not text, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8");
    }
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    if (!is_ascii(text)) text = compose_accents(text);
    return text;
}

void require_utf8(std::string_view text, const std::filesystem::path& file) {
    if (is_ascii(text)) return;
    to_utf8(std::string(text), "UTF-8", "this line is not in UTF-8; save the file as UTF-8", file);
}

std::filesystem::path within(const std::filesystem::path& folder, std::string_view name) {
    const auto path_of = [&](std::string_view text) {
        std::u8string portable(text.begin(), text.end());
        std::ranges::replace(portable, u8'\\', u8'/');
        return folder / portable;
    };
    std::filesystem::path path = path_of(name);
    std::error_code ignored;
    if (is_ascii(name) || std::filesystem::exists(path, ignored)) return path;
    const std::filesystem::path split = path_of(split_accents(name));
    return std::filesystem::exists(split, ignored) ? split : path;
}

std::string extension_of(const std::filesystem::path& file) {
    return lower_case(file.extension().string());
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
