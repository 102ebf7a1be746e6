// Where a fuzzer's input becomes a file, and what must hold for any file.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <span>

#include "throng/nav/map.hpp"

namespace throng::fuzz {

/// A scratch copy of the corpus, so that an input finds the files that it names.
class Harness {
public:
    Harness() {
        std::filesystem::copy(THRONG_SOURCE_DIR "/tests/fuzz/corpus", folder_,
                              std::filesystem::copy_options::recursive);
    }
    Harness(const Harness&) = delete;
    Harness& operator=(const Harness&) = delete;
    ~Harness() { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::filesystem::path write(std::span<const std::uint8_t> input) const {
        std::ofstream(folder_ / "map/input", std::ios::binary)
            .write(reinterpret_cast<const char*>(input.data()), std::ssize(input));
        return folder_ / "map/input";
    }

    void expect_a_file_named(const Error& error) const {
        if (!error.message.starts_with(folder_.string())) stop(error.message);
    }

    static void expect_a_whole_map(nav::Size size, std::span<const nav::Tile> tiles) {
        if (!nav::check_size(size) || size.tiles() != std::ssize(tiles)) stop("the map is unsound");
    }

private:
    [[noreturn]] static void stop(std::string_view finding) {
        std::cerr << "Unexpected: " << finding << '\n';
        std::abort();
    }

    std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                    ("throng-fuzz-" + std::to_string(std::random_device()()));
};

}  // namespace throng::fuzz
