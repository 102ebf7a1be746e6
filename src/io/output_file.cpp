#include "output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>

#include "file_system.hpp"
#include "source.hpp"

namespace throng::io {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& file, const std::error_code& cause) {
    Location{&file}.fail("cannot be written: " + cause.message(), ErrorCode::io);
}

void write_whole(OutputFile out, std::string_view bytes) {
    out.write(bytes);
    out.close();
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& file, std::filesystem::path shown)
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

void replace_file(const std::filesystem::path& file, std::string_view bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_other(old)) return write_whole({file, file}, bytes);  // A pipe or a device.
    const fs::path target =
        fs::weakly_canonical(fs::absolute(file, error), error);  // A link stays one.
    if (error) fail_to_write(file, error);
    const fs::path partial =
        target.parent_path() / fmt::format(".throng-{:08x}.partial", std::random_device()());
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

}  // namespace throng::io
