// Finding and reading files of text.
#pragma once

#include "text/source.hpp"

namespace throng::io {

std::string read_bytes(const std::filesystem::path& file, std::size_t most_megabytes);
/// The whole file in UTF-8, less a byte-order mark. With such a mark it may be in UTF-16.
/// Accents are joined to their letters, so that names which look alike are equal.
std::string read_text(const std::filesystem::path& file, std::size_t most_megabytes);

/// Fails at the first line that is not. `read_text` leaves this out, since XML may declare Latin-1.
void require_utf8(std::string_view text, const std::filesystem::path& file);

/// The file that a text names, in UTF-8 and with either kind of slash. `read_text` has joined the
/// name's accents, which the file's own name may have apart.
std::filesystem::path within(const std::filesystem::path& folder, std::string_view name);
inline std::filesystem::path beside(const std::filesystem::path& file, std::string_view name) {
    return within(file.parent_path(), name);
}

}  // namespace throng::io
