// Runs a scenario with Lua minds, and saves it.
#include "throng/io/save.hpp"
#include "throng/io/scenario.hpp"
#include "throng/lua/scripts.hpp"

int main(int argc, char** argv) {
    throng::lua::Scripts lua;
    throng::io::ScriptFiles files(&lua);
    auto colony =
        throng::io::Scenario::read(argv[argc - 1]).value().start({.scripts = &files}).value();
    while (colony.now() < 60) colony.tick();
    throng::io::write_save(colony, "village.save", {.scripts = &files}).value();
    return colony.totals().tiles_walked > 0 ? 0 : 1;
}
