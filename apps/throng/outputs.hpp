// Finding out, before a long run and before anything is overwritten, that a file can be written.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace throng::cli {

/// Throws BadInput if it cannot, or is one of `in_use`.
void check_output(const std::string& output, const std::vector<std::filesystem::path>& in_use);
/// A save is written beside its file and then renamed, so its folder must be writable too.
void check_save(const std::string& output, const std::vector<std::filesystem::path>& in_use);
void check_picture(const std::string& output, const std::vector<std::filesystem::path>& in_use);

}  // namespace throng::cli
