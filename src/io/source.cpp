#include "source.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <system_error>

namespace throng::io {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace

std::string Location::say(std::string_view text) const {
    if (line == 0) return fmt::format("{}: {}", file->string(), text);
    return fmt::format("{}:{}: {}", file->string(), line, text);
}

void Location::fail(std::string_view cause, ErrorCode code) const {
    throw Failure({code, say(cause)});
}

std::string read_text(const std::filesystem::path& file, std::size_t most_megabytes) {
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
    if (std::filesystem::is_regular_file(file, ignored)) {
        check_size(std::filesystem::file_size(file, ignored));
    }

    // In pieces, since a pipe has no size.
    std::string text;
    std::array<char, 1U << 16U> buffer{};
    while (stream.read(buffer.data(), buffer.size()).gcount() > 0) {
        text.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
        check_size(text.size());
    }
    if (stream.bad()) whole.fail("could not be read to its end", ErrorCode::io);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        Location{&file, 1}.fail("the file is UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end);
    const std::size_t returns = std::min(rest_.find_first_not_of('\r'), rest_.size());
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
    if (error != std::errc{} || end != last) return std::nullopt;
    return value;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        shown += byte >= ' ' && byte <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace throng::io
