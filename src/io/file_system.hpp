// What each operating system needs for a file to reach the disk and to take another's place.
#pragma once

#include <cstdio>
#include <filesystem>
#include <system_error>

namespace throng::io {

/// Null, with `errno` set, if it cannot be opened.
std::FILE* open_to_write(const std::filesystem::path& file);

/// Returns when what has been flushed would outlast a power cut. False, with `errno` set, if not.
bool sync_file(std::FILE* stream);

/// Renames a file over another in one step, so that the change outlasts a power cut.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace throng::io
