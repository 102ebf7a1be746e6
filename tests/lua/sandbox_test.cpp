// What a script can do, what it cannot, and what it can rely on.
#include "minds/stage.hpp"
#include "support/counting_resource.hpp"
#include "throng/lua/scripts.hpp"

namespace throng::lua {
namespace {

using minds::has_part;
using minds::Stage;
using Cases = std::vector<std::pair<const char*, const char*>>;

/// Runs it beside another script in the same state, which must come to no harm.
std::string outcome_of(std::string_view source) {
    Scripts scripts({.memory_limit = 200'000});
    scripts.load("mod/s.lua", source).value();
    scripts
        .load("mod/lib/m.lua",
              "count = (count or 0) + 1 return { twice = function(n) return 2 * n end }")
        .value();
    scripts
        .load("other.lua",
              "local t = {} for i = 1, 9 do t[i] = ('x'):rep(i * 99) wait() end say(#t, "
              "math.abs(-1), x)")
        .value();
    const auto program = scripts.program("mod/s.lua").value();
    const auto other = scripts.program("other.lua").value();
    Stage stage({.budget = {300'000}, .patience = 1'500'000});
    stage.runner.start(0, *program).value();
    stage.runner.start(minds::groups, *other).value();
    stage.run(20);
    EXPECT_EQ(stage.said[minds::groups], "9 1  succeeded");
    return stage.said[0];
}

TEST(Lua, RunsOrdinaryScripts) {
    const Cases cases{
        {"say(ask(2.0) + 1, 'a', nil, true) x = 1", "2 3 a  true succeeded"},
        {"\xEF\xBB\xBF#!/bin/lua\r\nwait(3)\r\nsay(now())\r\nreturn false", "3 failed"},
        {"return function() say(1) end", "1 succeeded"},
        {"say({ 7, b = { 1, c = 'd' }, a = true })", "7 a true b 1 b.c d succeeded"},
        {"say(require('lib.m').twice(2), require('lib.m') == require('lib.m'), count)",
         "4 true 1 succeeded"},
        {"say(pcall(refuse))", "false refuse: no succeeded"},
        {"say(pcall(function() wait() return ask(1) end))", "1 true 1 succeeded"},
        {"say(xpcall(error, function(e) return e .. '!' end, 'a'))", "false a! succeeded"},
        {"say(('a=1, b=22'):gsub('(%w+)=(%w+)', '%2=%1'))", "1=a, 22=b 2 succeeded"},
        {"for w in ('a bb'):rep(2000, ' '):gmatch('%S+') do n = (n or 0) + #w end say(n)",
         "6000 succeeded"},
        {"local t = { 1 } table.insert(t, 1, 2) table.insert(t, 3) table.remove(t, 2) "
         "say(table.concat(t, '+'), table.unpack(t))",
         "2+3 2 3 succeeded"},
        {"local C = {} C.__index = C function C:f() return 1 end say(setmetatable({}, C):f())",
         "1 succeeded"},
        {"return nil, 'no'", "failed"},
        {"say(#(' ' .. ('ab '):rep(300)):match('^%s*(.-)%s*$'))", "899 succeeded"},
        {"say(#('1,2,3,4,' .. ('5'):rep(9000)):match('^%d+,%d+,%d+,%d+,(%d+)$'))",
         "9000 succeeded"},
        {"say((('x '):rep(200) .. 'a = b;'):match('(%w+)%s*=%s*(%w+)%s*;'))", "a b succeeded"},
        {"local f = ('ab'):gmatch('a') say(f(), f(), f())", "a   succeeded"},
        {"for i = 1, 500 do local t = { ('x'):rep(2000) .. i } end", "succeeded"},
        {"local keep = ('x'):rep(60000) for i = 1, 40 do local s = keep:upper() end", "succeeded"},
    };
    for (const auto& [source, expected] : cases) EXPECT_EQ(outcome_of(source), expected) << source;
}

TEST(Lua, GivesTheSameAnswersEveryTime) {
    const Cases cases{
        {"for k in pairs({ z = 1, 5, [true] = 1, B = 1, [1.5] = 1, a = 1, [-3] = 1 }) do "
         "say(tostring(k)) end",
         "-3 1 1.5 B a z true succeeded"},
        {"local t = { c = 1, a = 2, b = 3 } for k, v in pairs(t) do t.b = nil say(k, v) end",
         "a 2 c 1 succeeded"},
        {"for k, v in next, { c = 1, a = 2, 3 } do say(k, v) end say(next({}))",
         "1 3 a 2 c 1   succeeded"},
        {"say(tostring({}), ('%s %s'):format(say, setmetatable({}, { __tostring = now })))",
         "table function 0 succeeded"},
        {"local t = {} for i = 1, 300 do t[i] = i end table.sort(t, function(a, b) return a % 2 < "
         "b % 2 end) say(t[1], t[150], t[151], t[300])",
         "2 300 1 299 succeeded"},
        {"local n = math.random(6) say(n >= 1 and n <= 6, math.random(-2, -2), math.random() < 1)",
         "true -2 true succeeded"},
    };
    for (const auto& [source, expected] : cases) EXPECT_EQ(outcome_of(source), expected) << source;
}

TEST(Lua, HasNothingThatLeadsOutside) {
    EXPECT_EQ(
        outcome_of(
            "say(io or os or debug or package or load or loadfile or dofile or coroutine or "
            "collectgarbage or warn or _G or string.dump or ('').dump or string.pack or math.sin "
            "or "
            "math.randomseed or getmetatable('') or getmetatable(_ENV) or getmetatable(math))"),
        "false succeeded");
    Scripts scripts;
    EXPECT_TRUE(fails_with(scripts.load("a.lua", "\x1bLuaT"), "a.lua: this is bytecode"));
    EXPECT_TRUE(fails_with(scripts.load("a.lua", "\n\nx = = 1"), "a.lua:3: unexpected symbol"));
    EXPECT_TRUE(fails_with(scripts.load("a.lua", "x = " + std::string(9999, '(')), "a.lua"));
    EXPECT_TRUE(fails_with(scripts.program("a.lua"), "no script 'a.lua' has been loaded"));
    scripts.load("a.lua", "function tend() end").value();
    EXPECT_TRUE(fails_with(scripts.program("a.lua", "tned"), "a.lua has no function 'tned'"));
}

TEST(Lua, CountsSlowInstructionsAsMoreWork) {
    // Each would end within its patience, if an instruction were always one unit.
    const std::string loop = " for i = 1, 50000 do local x = ";
    for (const std::string& source :
         {"local a, b = ('x'):rep(60000), ('x'):rep(60000)" + loop + "a < b end",
          "local a, b = ('\\0'):rep(2000), ('\\0'):rep(2000)" + loop + "a < b end",
          "local a = (' '):rep(9000) .. '1'" + loop + "a + 1 end",
          "local t = {}" + loop + "next(t) end",
          "local t = {} local last = t for i = 1, 600 do local up = {} setmetatable(last, { "
          "__index = up }) last = up end" +
              loop + "t.key end"}) {
        EXPECT_TRUE(has_part(outcome_of(source), "endless loop")) << source;
    }
    EXPECT_EQ(outcome_of("local a, b = 'x', 'y'" + loop + "a < b end"), "succeeded");
}

TEST(Lua, StopsWhatGoesWrongAndSaysWhere) {
    const Cases cases{
        {"while true do end", "it seems to be in an endless loop"},
        {"while true do now() end", "it seems to be in an endless loop"},
        {"while true do pcall(function() while true do end end) end", "endless loop"},
        {"xpcall(error, function() while true do end end)", "endless loop"},
        {"('a'):gsub('.', function() while true do pcall(function() while true do end end) end "
         "end)",
         "endless loop"},
        {"local a <close> = setmetatable({}, { __close = function() while true do end end })",
         "endless loop"},
        {"local t = {} while true do t[#t + 1] = {} end", "it needs more than 200000 bytes"},
        {"local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(999) .. #t end) end",
         "it needs more than"},
        {"local s = 'x' while true do s = s .. s end", "a string has at most 65536 bytes"},
        {"local function f() return 1 + f() end f()", "its calls are nested so deeply"},
        {"local function f() ('a'):gsub('.', f) end f()", "stack overflow"},
        {"string.rep('', 1 << 60)", "a string has at most 65536 bytes"},
        {"('a'):rep(40):find(('a*'):rep(40) .. 'b')", "'find' could take too long"},
        {"('a'):rep(40):find(('[]a]*'):rep(40) .. 'b')", "'find' could take too long"},
        {"('a'):rep(40):find('^' .. ('%l*[`-b]*'):rep(20) .. '$')", "'find' could take too long"},
        {"('a'):rep(40):find(('a*b?'):rep(20) .. 'c.-$')", "'find' could take too long"},
        {"local s = ('x'):rep(9999) s:gsub('.+', setmetatable({}, { __index = function() for i = "
         "1, 9999 do s:upper() end end }))",
         "inside a library function"},
        {"local t = {} for i = 1, 60 do t[i] = {} end say({ t, t })", "more than 64 arguments"},
        {"table.move({}, 1, 1 << 60, 2)", "'move' could take too long"},
        {"table.insert(setmetatable({}, { __len = now }), 1)", "'__len' is not allowed"},
        {"setmetatable({}, { __gc = now })", "'__gc' is not allowed"},
        {"pairs({ [{}] = 1 })", "has no fixed order"},
        {"('%5p'):format('')", "'%p' is not allowed"},
        {"math.abs = nil", "'math' is shared by all scripts"},
        {"rawset(string, 'rep', 1)", "table expected"},
        {"require('os')", "'mod/os.lua' is not among the scripts"},
        {"say(0.5)", "say: numbers must be whole"},
        {"local t = {} t[1] = t say(t)", "say: its tables are nested too deeply"},
        {"('a'):gsub('.', ask)", "ask: it cannot wait inside a library function"},
        {"error({})", "it raised an error that is a table"},
        {"error('plain', 0)", "plain"},
    };
    for (const auto& [source, expected] : cases) {
        const std::string outcome = outcome_of(std::string("\nwait();") + source);
        EXPECT_TRUE(outcome.starts_with("faulted: mod/s.lua:2: ")) << source << ": " << outcome;
        EXPECT_TRUE(has_part(outcome, expected)) << source;
    }
    EXPECT_TRUE(has_part(outcome_of("local a = 1\n\nwhile true do end"), "faulted: mod/s.lua:3: "));
    EXPECT_EQ(outcome_of("local function inner()\nreturn wlak_to() + 1\nend\ninner()"),
              "faulted: mod/s.lua:2: attempt to call a nil value (global 'wlak_to')\n"
              "  mod/s.lua:2: in function 'inner'\n  mod/s.lua:4: in the file itself");
}

TEST(Lua, GoesOnAlikeWhenLoadedAtAnyPoint) {
    Scripts scripts;
    scripts
        .load("s.lua", R"(
        local function sum(n, ...) return n and n + sum(...) or 0 end
        local function deep(n) return n > 0 and select(2, pcall(deep, n - 1)) or ("a"):upper() end
        local seen = {}
        function act()
          for i = 1, 12 do
            seen["k" .. math.random(99)] = now()
            local list = {}
            for k, v in pairs(seen) do list[#list + 1] = #k + v end
            table.sort(list)
            for k in next, { a = 1, [tostring(i)] = 2 } do deep(#k) end
            pcall(function() say(sum(table.unpack(list)), ask("a"):rep(i):upper()) refuse() end)
            if i % 5 == 0 then wait(math.random(3)) end
          end
        end)")
        .value();
    for (const minds::Work slice : {1, 130, 5000}) {
        minds::expect_same_when_loaded(*scripts.program("s.lua", "act").value(), slice, 700);
    }
}

TEST(Lua, UsesOnlyItsResourceAndNoMoreOfItAsTimeGoesOn) {
    CountingResource memory;
    {
        Scripts scripts({.memory = &memory});
        scripts.load("s.lua", "local t = {} for i = 1, 50 do t[i] = { i .. now() } end wait(9)")
            .value();
        const auto program = scripts.program("s.lua").value();
        Stage stage({}, nullptr, &memory);
        std::size_t warm = 0;
        for (int run = 0; run < 1500; ++run) {
            if (run == 300) warm = memory.bytes_in_use();
            stage.runner.start(0, *program).value();
            stage.run();
        }
        EXPECT_LT(memory.bytes_in_use(), 2 * warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace throng::lua
