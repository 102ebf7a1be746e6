#include "throng/core/detail/archive.hpp"

#include "throng/core/detail/hasher.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t word_size = 8;

std::uint64_t word_of(std::string_view bytes) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < std::min(bytes.size(), word_size); ++i) {
        word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return word;
}

}  // namespace

std::uint64_t checksum_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); i += word_size) hasher.add(word_of(bytes.substr(i)));
    return hasher.value();
}

std::string Writer::seal() const {
    std::string sealed;
    sealed.reserve(bytes_.size() + word_size);
    sealed = bytes_;
    const std::uint64_t checksum = checksum_of(bytes_);
    for (std::size_t i = 0; i < word_size; ++i) sealed += static_cast<char>(checksum >> (8 * i));
    return sealed;
}

Result<> Reader::open(std::string_view what, std::uint32_t latest, std::uint32_t oldest) {
    what_ = what;
    const std::string_view all = rest();
    const std::string_view body = all.substr(0, std::max(all.size(), word_size) - word_size);
    static_cast<ByteReader&>(*this) = ByteReader(body);
    if (take_text() != what) {
        return Error{ErrorCode::invalid_argument, "this is not a saved " + std::string(what)};
    }
    version_ = get<std::uint32_t>();
    if (version_ > latest) {
        return Error{ErrorCode::invalid_argument,
                     "the " + std::string(what) + " was saved by a later release, in format " +
                         std::to_string(version_) + "; this one reads up to " +
                         std::to_string(latest)};
    }
    if (word_of(all.substr(body.size())) != checksum_of(body))
        return damaged("its checksum is wrong");
    if (version_ < oldest) {
        return Error{ErrorCode::invalid_argument, "the " + std::string(what) + " is in format " +
                                                      std::to_string(version_) +
                                                      ", which no release wrote"};
    }
    return {};
}

Result<> Reader::close() {
    if (!expect(left() == 0)) return damaged("what it holds makes no sense");
    return {};
}

Error Reader::damaged(std::string_view why) const {
    return {ErrorCode::invalid_argument,
            "the saved " + std::string(what_) + " is damaged: " + std::string(why)};
}

}  // namespace throng::detail
