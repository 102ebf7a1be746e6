// A scratch folder for the files of one test.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>

#include "support/checks.hpp"

namespace throng::io {

class Folder {
public:
    Folder() { std::filesystem::create_directories(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path_); }

    [[nodiscard]] std::filesystem::path write(const std::string& name,
                                              std::string_view text) const {
        std::ofstream(path_ / name, std::ios::binary) << text;
        return path_ / name;
    }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("throng-" + std::to_string(std::random_device()()));
};

}  // namespace throng::io
