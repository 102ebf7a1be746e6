// The several ways in which Unicode writes one letter.
#pragma once

#include "throng/io/text.hpp"

namespace throng::io {

bool is_ascii(std::string_view text);
/// With each accent apart from its letter (NFD), as macOS has written the names of files.
std::string split_accents(std::string_view text);
/// Trimmed, in lower case, and with the usual letters for full-width and other such forms (NFKC).
std::string fold_word(std::string_view text);

}  // namespace throng::io
