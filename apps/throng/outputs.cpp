#include "outputs.hpp"

#include <fmt/format.h>

#include <array>

#include "commands.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;
using io::FileKind;

void check_unused(const std::string& output, const std::vector<fs::path>& in_use) {
    std::error_code ignored;
    const auto resolved = [&](const fs::path& file) {
        return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    };
    const fs::path own = resolved(output);
    for (const fs::path& used : in_use) {
        if (fs::equivalent(output, used, ignored) || (!own.empty() && own == resolved(used))) {
            throw BadInput(
                fmt::format("{}: is in use by this run, and would be overwritten", output));
        }
    }
}

void check_name(FileKind kind, const std::string& output) {
    if (output.starts_with("--")) {
        throw BadInput(fmt::format("a file name is missing before {}", output));
    }
    const fs::path extension = fs::path(output).extension();
    if (kind == FileKind::picture && !extension.empty() && extension != ".png" &&
        extension != ".PNG") {
        throw BadInput(fmt::format("{}: pictures are PNG, so end the name in .png", output));
    }
}

void check_kind(FileKind kind, const std::string& output) {
    const FileKind old = io::kind_of_file(output);
    if (old == FileKind::none || old == kind) return;
    const auto name_of = [](FileKind named) {
        constexpr std::array names{"",        "a save",   "a replay", "a file of events",
                                   "a trace", "a picture"};
        return names.at(static_cast<std::size_t>(named));
    };
    throw BadInput(fmt::format(
        "{}: is {}not {}, and would be overwritten; give another name, or delete it first", output,
        old == FileKind::other ? "" : fmt::format("{}, ", name_of(old)), name_of(kind)));
}

}  // namespace

void check_outputs(std::initializer_list<Output> outputs, std::vector<fs::path> in_use) {
    for (const auto& [kind, file] : outputs) {
        if (!file) continue;
        if (kind != FileKind::save || io::kind_of_file(*file) != kind) check_unused(*file, in_use);
        check_name(kind, *file);
        or_throw(io::check_writable(*file, kind));
        in_use.emplace_back(*file);
    }
    for (const auto& [kind, file] : outputs) {
        if (file) check_kind(kind, *file);
    }
}

}  // namespace throng::cli
