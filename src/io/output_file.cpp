#include "output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <tuple>

#include "file_system.hpp"
#include "text/source.hpp"
#include "throng/io/file_kind.hpp"

namespace throng::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& file, const std::error_code& cause) {
    Location{&file}.fail("cannot be written: " + cause.message(), ErrorCode::io);
}

void write_whole(OutputFile out, std::string_view bytes) {
    out.write(bytes);
    out.close();
}

/// Where the bytes go. A link stays one, even if what it names is not there yet.
fs::path target_of(const fs::path& file) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path target = fs::absolute(file, error);
    if (error) fail_to_write(file, error);
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        if (links == most_links)
            fail_to_write(file, std::make_error_code(std::errc::too_many_symbolic_link_levels));
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return target;
}

fs::path partial_beside(const fs::path& target) {
    return target.parent_path() / fmt::format(".throng-{:08x}.partial", std::random_device()());
}

}  // namespace

OutputFile::OutputFile(const fs::path& file, fs::path shown)
    : shown_(std::move(shown)),
      stream_(open_to_write(file), [](std::FILE* stream) { return std::fclose(stream); }) {
    if (!stream_) fail();
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size() ||
        std::fflush(stream_.get()) != 0)
        fail();
}

void OutputFile::close() {
    if (!sync_file(stream_.get()) || std::fclose(stream_.release()) != 0) fail();
}

void OutputFile::fail() const {
    fail_to_write(shown_, {errno, std::generic_category()});
}

void replace_file(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_other(old)) return write_whole({file, file}, bytes);  // A pipe or a device.
    const fs::path target = target_of(file);
    const fs::path partial = partial_beside(target);
    try {
        OutputFile out(partial, file);
        if (fs::exists(old)) fs::permissions(partial, old.permissions(), error);
        write_whole(std::move(out), bytes);
        error = rename_over(partial, target);
        if (error) fail_to_write(file, error);
    } catch (const Failure&) {
        fs::remove(partial, error);
        throw;
    }
}

Result<> check_writable(const fs::path& file, FileKind kind) {
    return catching([&] {
        std::error_code error;
        const fs::file_status old = fs::status(file, error);
        if (fs::is_other(old)) return;  // Opening a pipe just to try it would end its reader.
        if (old.type() != fs::file_type::not_found) {
            if (!std::ofstream(file, std::ios::app))
                fail_to_write(file, {errno, std::generic_category()});
            if (kind != FileKind::save && kind != FileKind::picture) return;  // Written in place.
        }
        // Not under its own name, where a kill would leave an empty file.
        const fs::path trial = partial_beside(target_of(file));
        std::ignore = OutputFile(trial, file);
        fs::remove(trial, error);
    });
}

}  // namespace throng::io
