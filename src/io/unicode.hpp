// The two ways in which Unicode writes an accented letter.
#pragma once

#include "throng/io/text.hpp"

namespace throng::io {

bool is_ascii(std::string_view text);
/// With each accent apart from its letter (NFD), as macOS has written the names of files.
std::string split_accents(std::string_view text);

}  // namespace throng::io
