// Names as the readers of files give them.
#pragma once

#include <string>
#include <string_view>

namespace throng::io {

/// Returns UTF-8 with each accent joined to its letter (NFC), as all text from a file is. Use it on
/// a name that a user has typed. Bytes that are not UTF-8 are left as they are.
[[nodiscard]] std::string compose_accents(std::string_view text);

}  // namespace throng::io
