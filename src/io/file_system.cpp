#include "file_system.hpp"

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace throng::io {

#if defined(_WIN32)

std::FILE* open_to_write(const std::filesystem::path& file) {
    return _wfopen(file.c_str(), L"wb");
}

bool sync_file(std::FILE* stream) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    return GetFileType(handle) != FILE_TYPE_DISK || _commit(_fileno(stream)) == 0;
}

/// A virus scanner, an indexer or a cloud drive often holds either file for a moment. This waits
/// about two seconds for it to let go.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    constexpr DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    constexpr DWORD longest_pause_ms = 1024;
    for (DWORD pause = 1; MoveFileExW(from.c_str(), to.c_str(), flags) == 0; pause *= 2) {
        const DWORD cause = GetLastError();
        const bool is_held = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION ||
                             cause == ERROR_LOCK_VIOLATION;
        if (!is_held || pause > longest_pause_ms)
            return {static_cast<int>(cause), std::system_category()};
        Sleep(pause);
    }
    return {};
}

#else

namespace {

bool sync_descriptor(int descriptor) {
#if defined(__APPLE__)
    // There fsync leaves the data in the drive's cache. Some file systems have nothing better.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;  // A pipe has no disk.
}

}  // namespace

std::FILE* open_to_write(const std::filesystem::path& file) {
    return std::fopen(file.c_str(), "wb");
}

bool sync_file(std::FILE* stream) {
    return sync_descriptor(fileno(stream));
}

std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    if (error) return error;
    // If the folder cannot be synced, a power cut leaves the old file, which is whole too.
    if (const int folder = open(to.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        sync_descriptor(folder);
        close(folder);
    }
    return {};
}

#endif

}  // namespace throng::io
