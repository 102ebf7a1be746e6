#include "packed_file.hpp"

#include <fmt/format.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <fstream>
#include <memory>

#include "text/source.hpp"
#include "text_file.hpp"

namespace throng::io {
namespace {

constexpr std::size_t most_unpacked_megabytes = 2048;
constexpr std::size_t most_unpacked = most_unpacked_megabytes << 20U;

[[noreturn]] void fail_as_too_large(const std::filesystem::path& file) {
    Location{&file}.fail(
        fmt::format("holds more than the limit of {} MiB", most_unpacked_megabytes),
        ErrorCode::limit);
}

class Unpacker {
public:
    Unpacker(const std::filesystem::path& file, std::string_view kind) : file_(file), kind_(kind) {
        if (!context_) throw std::bad_alloc();
    }

    /// Takes a frame off `rest`. Nothing if that ends first.
    std::optional<std::string> take(std::string_view& rest) {
        const std::size_t packed = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
        if (ZSTD_getErrorCode(packed) == ZSTD_error_srcSize_wrong) return std::nullopt;
        check(packed);
        const unsigned long long size = ZSTD_getFrameContentSize(rest.data(), packed);
        if (size >= ZSTD_CONTENTSIZE_ERROR || size == 0) fail("a frame does not give its size");
        // So that a wrong size costs nothing: no block of 4 bytes or more holds over 128 KiB.
        if (size / ZSTD_BLOCKSIZE_MAX > packed / 4) fail("a frame gives a wrong size");
        if (size > room_) fail_as_too_large(file_);
        std::string bytes(static_cast<std::size_t>(size), '\0');
        room_ -= bytes.size();
        check(ZSTD_decompressDCtx(context_.get(), bytes.data(), bytes.size(), rest.data(), packed));
        rest.remove_prefix(packed);
        return bytes;
    }

    [[noreturn]] void fail(std::string_view why) const {
        Location{&file_}.fail(fmt::format("the {} is damaged: {}", kind_, why));
    }

private:
    void check(std::size_t code) const {
        if (ZSTD_isError(code) != 0) fail(lower_case(ZSTD_getErrorName(code)));
    }

    const std::filesystem::path& file_;
    std::string_view kind_;
    std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx};
    std::size_t room_ = most_unpacked;
};

}  // namespace

std::string label_for(std::string_view kind) {
    const std::string text = fmt::format("throng {}", kind);
    return "\x50\x2a\x4d\x18" + std::string{static_cast<char>(text.size()), 0, 0, 0} + text;
}

bool has_label(const std::filesystem::path& file, std::string_view kind) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;  // A pipe is read once.
    std::ifstream stream(file, std::ios::binary);
    int mistakes = 0;
    for (const char expected : label_for(kind)) mistakes += int{stream.get() != expected};
    return mistakes <= 1;
}

std::string pack_frame(std::string_view bytes, const std::filesystem::path& file) {
    if (bytes.size() > most_unpacked) fail_as_too_large(file);
    const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                          ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // It has room, so nothing else can fail.
    frame.resize(size);
    return frame;
}

Frames read_frames(const std::filesystem::path& file, std::string_view kind) {
    const std::string bytes = read_bytes(file, most_unpacked_megabytes);
    const std::string label = label_for(kind);
    Unpacker unpacker(file, kind);
    if (!bytes.starts_with(label)) {
        if (label.starts_with(bytes))
            unpacker.fail(bytes.empty() ? "it is empty" : "it is cut short");
        if (has_label(file, kind)) unpacker.fail("its first bytes are wrong");
        const std::string_view other = kind == "save" ? "replay" : "save";
        Location{&file}.fail(bytes.starts_with(label_for(other))
                                 ? fmt::format("this is a {}, not a {}", other, kind)
                                 : fmt::format("this is not a Throng {}", kind));
    }
    Frames frames;
    for (auto rest = std::string_view(bytes).substr(label.size());
         !rest.empty() && !frames.is_cut_short;) {
        std::optional<std::string> frame = unpacker.take(rest);
        frames.is_cut_short = !frame;
        if (frame) frames.whole.push_back(*std::move(frame));
    }
    if (frames.whole.empty()) unpacker.fail("it is cut short");
    return frames;
}

}  // namespace throng::io
