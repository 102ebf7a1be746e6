#include "text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "unicode.hpp"

namespace throng::io {
namespace {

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
    std::string text;
    if (std::filesystem::is_regular_file(file, ignored)) {
        const std::uintmax_t size = std::filesystem::file_size(file, ignored);
        check_file_size(size, most_megabytes, file);
        text.reserve(size);
    }

    // In pieces, since a pipe has no size.
    std::array<char, 1U << 16U> buffer{};
    while (stream.read(buffer.data(), buffer.size()).gcount() > 0) {
        const auto count = static_cast<std::size_t>(stream.gcount());
        check_file_size(text.size() + count, most_megabytes, file);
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
    text = plain_text(std::move(text), file);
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

}  // namespace throng::io
