#include "unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "text/source.hpp"

namespace throng::io {
namespace {

bool is_plain(char c) {
    return (c & 0x80) == 0;
}

/// Only the stretches outside ASCII are converted, each with the letter before it, since most of a
/// large map is digits.
std::string normalise(std::string_view text, unsigned form) {
    std::string all;
    all.reserve(text.size());
    for (auto done = text.begin(); done != text.end();) {
        const auto odd = std::find_if_not(done, text.end(), is_plain);
        const auto first = odd == done || odd == text.end() ? odd : odd - 1;
        all.append(done, first);
        done = std::find_if(odd, text.end(), is_plain);
        if (first == done) break;
        utf8proc_uint8_t* bytes = nullptr;
        const utf8proc_ssize_t size =
            utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(&*first), done - first, &bytes,
                         static_cast<utf8proc_option_t>(form));
        const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
        size < 0 ? all.append(first, done) : all.append(bytes, bytes + size);
    }
    return all;
}

}  // namespace

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, is_plain);
}

std::string compose_accents(std::string_view text) {
    return normalise(text, UTF8PROC_COMPOSE);
}

std::string split_accents(std::string_view text) {
    return normalise(text, UTF8PROC_DECOMPOSE);
}

std::string fold_word(std::string_view text) {
    return lower_case(trim(normalise(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT)));
}

}  // namespace throng::io
