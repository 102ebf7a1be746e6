// Taking a file's text apart, and saying where in it something is wrong.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "throng/core/result.hpp"

namespace throng::io {

/// Readers throw this, and the public functions turn it into a Result with `catching`.
class Failure : public std::exception {
public:
    explicit Failure(Error error) : error_(std::move(error)) {}
    [[nodiscard]] const Error& error() const { return error_; }
    [[nodiscard]] const char* what() const noexcept override { return error_.message.c_str(); }

private:
    Error error_;
};

template <class Read>
auto catching(Read read) -> Result<decltype(read())> {
    try {
        if constexpr (std::is_void_v<decltype(read())>) {
            read();
            return {};
        } else {
            return read();
        }
    } catch (const Failure& failure) {
        return failure.error();
    }
}

struct Location {
    const std::filesystem::path* file = nullptr;
    std::int64_t line = 0;  ///< From 1. 0 for the file as a whole.

    /// "file:line".
    [[nodiscard]] std::string place() const;
    /// "file:line: text".
    [[nodiscard]] std::string say(std::string_view text) const;
    [[noreturn]] void fail(std::string_view cause,
                           ErrorCode code = ErrorCode::invalid_argument) const;
    void require(const Result<>& result) const {
        if (!result) fail(result.error().message, result.error().code);
    }
};

void check_file_size(std::uintmax_t bytes, std::size_t most_megabytes,
                     const std::filesystem::path& file);
/// Drops UTF-8's byte-order mark, and mends lines that end in a return alone. Fails if the text is
/// in a wider encoding.
std::string plain_text(std::string text, const std::filesystem::path& file);

// On Windows a path takes and gives a plain string in the system's code page, so names go through
// these two.
std::filesystem::path path_from_utf8(std::string_view name);
inline std::string as_chars(std::u8string_view text) {
    return {text.begin(), text.end()};
}

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// The lines of a text, each without the blanks around it.
class Lines {
public:
    /// With `one_line`, the text was written on one line of its file, with escapes.
    Lines(std::string_view text, Location first, bool one_line = false)
        : rest_(text), here_{first.file, first.line - (one_line ? 0 : 1)}, one_line_(one_line) {}

    std::optional<std::string_view> next();
    /// Skips blank lines.
    std::optional<std::string_view> next_filled();
    /// Of the line last returned.
    [[nodiscard]] Location here() const { return here_; }

private:
    std::string_view rest_;
    Location here_;
    bool one_line_;
};

/// The lines of places in a text, which is quick if they are asked for in order.
class LineCounter {
public:
    LineCounter(std::string_view text, const std::filesystem::path& file)
        : text_(text), here_{&file, 1} {}
    Location at(std::ptrdiff_t offset);

private:
    std::string_view text_;
    std::ptrdiff_t offset_ = 0;
    Location here_;
};

/// The one limit on nesting in XML and JSON.
void check_depth(int depth, Location here);

/// Without the blanks and line breaks around it.
std::string_view trim(std::string_view text);
/// Of the letters A to Z.
std::string lower_case(std::string_view text);
/// Removes and returns the first word of `text`; empty if there is none.
std::string_view take_word(std::string_view& text);
/// Removes and returns the start of `text` up to `separator`, which goes too; all of it without
/// one.
inline std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(part.size() < text.size() ? part.size() + 1 : part.size());
    return part;
}
/// 60.0 counts as 60.
std::optional<std::int64_t> parse_integer(std::string_view word);
/// In quotes, shortened, and with unprintable bytes spelt out.
std::string excerpt(std::string_view text);

}  // namespace throng::io
