#include "throng/io/file_kind.hpp"

#include <array>
#include <fstream>

#include "packed_file.hpp"

namespace throng::io {

FileKind kind_of_file(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored) ||
        std::filesystem::is_empty(file, ignored)) {
        return FileKind::none;
    }
    if (has_label(file, "save")) return FileKind::save;
    if (has_label(file, "replay")) return FileKind::replay;
    std::array<char, 96> bytes{};
    std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    const auto has = [&](std::string_view part) {
        return start.find(part) != std::string_view::npos;
    };
    if (start.starts_with("\x89PNG")) return FileKind::picture;
    if (start.starts_with(R"({"tick":)") && has(R"(,"event":")") && has(R"(","at":[)"))
        return FileKind::events;
    if (start.starts_with('[') && has(R"("process_name","args":{"name":"Throng"})"))
        return FileKind::trace;
    return FileKind::other;
}

}  // namespace throng::io
