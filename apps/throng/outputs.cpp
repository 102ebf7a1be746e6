#include "outputs.hpp"

#include <fmt/format.h>

#include <fstream>

#include "commands.hpp"

namespace throng::cli {

namespace fs = std::filesystem;

void check_output(const std::string& output, const std::vector<fs::path>& in_use) {
    if (output.starts_with("--")) {
        throw BadInput(fmt::format("a file name is missing before {}", output));
    }
    std::error_code ignored;
    for (const fs::path& used : in_use) {
        if (fs::equivalent(output, used, ignored) ||
            fs::absolute(used, ignored).lexically_normal() ==
                fs::absolute(output, ignored).lexically_normal()) {
            throw BadInput(
                fmt::format("{}: is in use by this run, and would be overwritten", output));
        }
    }
    const fs::file_status status = fs::status(output, ignored);
    if (fs::is_other(status)) return;  // Opening a pipe just to try it would end its reader.
    if (!std::ofstream(output, std::ios::app)) fail_to_write(output);
    if (!fs::exists(status) && !fs::is_symlink(output, ignored)) fs::remove(output, ignored);
}

void check_save(const std::string& output, const std::vector<fs::path>& in_use) {
    check_output(output, in_use);
    std::error_code ignored;
    if (!fs::is_regular_file(output, ignored)) return;
    const fs::path trial = fs::canonical(output, ignored).replace_filename(".throng-trial.partial");
    if (!std::ofstream(trial, std::ios::app)) fail_to_write(output);
    fs::remove(trial, ignored);
}

void check_picture(const std::string& output, const std::vector<fs::path>& in_use) {
    check_output(output, in_use);
    const fs::path extension = fs::path(output).extension();
    if (!extension.empty() && extension != ".png" && extension != ".PNG") {
        throw BadInput(fmt::format("{}: pictures are PNG, so end the name in .png", output));
    }
}

}  // namespace throng::cli
