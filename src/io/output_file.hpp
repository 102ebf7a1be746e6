// Writing files so that nothing is lost.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace throng::io {

/// Each call throws a Failure that names `shown` and the cause.
class OutputFile {
public:
    OutputFile(const std::filesystem::path& file, std::filesystem::path shown);

    /// Hands the bytes to the system, where they outlast this process.
    void write(std::string_view bytes);
    /// Returns when all is on the disk.
    void close();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path shown_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
};

/// Whatever happens, the file then has either all its old bytes or all these.
void replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace throng::io
