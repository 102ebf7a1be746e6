// Which of Throng's outputs a file is, and whether one can be written there. The writers replace
// any file, so ask first if a user names it.
//
//     const io::FileKind old = io::kind_of_file(name);
//     if (old == io::FileKind::none || old == io::FileKind::save) io::write_save(colony, name);
#pragma once

#include <cstdint>
#include <filesystem>

#include "throng/core/result.hpp"

namespace throng::io {

enum class FileKind : std::uint8_t {
    none,  ///< There is nothing to lose: no file, an empty one, a pipe or a device.
    save,
    replay,
    events,
    trace,
    picture,  ///< Any PNG.
    other,
};

/// Tells by the file's first bytes, and not by its name. The rest may be damaged.
[[nodiscard]] FileKind kind_of_file(const std::filesystem::path& file);

/// Finds a missing folder or permission before a long run. It neither makes nor changes `file`.
Result<> check_writable(const std::filesystem::path& file, FileKind kind);

}  // namespace throng::io
