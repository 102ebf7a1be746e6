// What saves and replays share: a label, and then zstd frames. All of these throw a Failure.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace throng::io {

/// `kind` is "save" or "replay". The label is a frame that zstd skips.
std::string label_for(std::string_view kind);
/// Even if a byte of it is wrong.
bool has_label(const std::filesystem::path& file, std::string_view kind);

std::string pack_frame(std::string_view bytes, const std::filesystem::path& file);

struct Frames {
    std::vector<std::string> whole;  ///< At least one.
    bool is_cut_short = false;       ///< In a frame after those.
};
Frames read_frames(const std::filesystem::path& file, std::string_view kind);

}  // namespace throng::io
