// Finding out, before a long run and before anything is overwritten, that files can be written.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/file_kind.hpp"

namespace throng::cli {

struct Output {
    io::FileKind kind = io::FileKind::none;
    std::optional<std::string> file;  ///< Empty if it is not asked for.
};

/// Throws BadInput if one cannot be written, is another of them or one of `in_use`, or would
/// replace a file of another kind. A save may replace one that is in use.
void check_outputs(std::initializer_list<Output> outputs,
                   std::vector<std::filesystem::path> in_use);

}  // namespace throng::cli
