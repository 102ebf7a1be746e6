// Reads any bytes as a map, in whichever format they suggest.
#include "harness.hpp"
#include "throng/io/map_file.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace throng;
    static const fuzz::Harness harness;
    io::MapOptions options;
    if (size % 4 == 0) options.walls = {"Walls"};
    if (const Result<io::Map> map = io::read_map(harness.write({data, size}), options)) {
        fuzz::Harness::expect_a_whole_map(map->size, map->tiles);
    } else {
        harness.expect_a_file_named(map.error());
    }
    return 0;
}
