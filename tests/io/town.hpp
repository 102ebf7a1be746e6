// A small game with a script, for saves and replays.
#pragma once

#include <sstream>

#include "folder.hpp"
#include "io/packed_file.hpp"
#include "throng/io/scenario.hpp"

namespace throng::io {

inline std::string contents_of(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

struct Town {
    void run_to(colony::Tick tick) {
        while (colony.now() < tick) colony.tick();
    }

    void update_script() {
        write_script(R"("walk_to", "arguments": [7, 1])");
        scripts.reload().value();
    }

    Folder folder;
    ScriptFiles scripts;
    Scenario scenario = read_scenario();
    colony::Colony colony = scenario.start({.scripts = &scripts}).value();

private:
    void write_script(const std::string& call) const {
        std::ignore = folder.write(
            "rove.json",
            R"({"start": "go", "blocks": [{"name": "go", "type": "call", "function": )" + call +
                "}]}");
    }

    [[nodiscard]] Scenario read_scenario() const {
        write_script(R"("wander")");
        return Scenario::read(folder.write("town.toml", R"(
            tiles = "......~.\n........"
            surfaces.water = { symbol = "~" }
            trees.rove = [{ name = "rove", priority = 1, steps = ["rove.json"] }]
            workers = [{ name = "rover", does = [], tree = "rove" }, { count = 3, does = ["dig"] }]
            jobs = [{ type = "dig", work = 9, makes = { ore = 1 }, every = 20 }]
            )"))
            .value();
    }
};

}  // namespace throng::io
