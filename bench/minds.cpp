// `./dev bench minds`: priority trees, and Lua minds in a colony.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness.hpp"
#include "throng/colony/colony.hpp"
#include "throng/lua/scripts.hpp"
#include "throng/minds/minds.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::bench {
namespace {

using minds::NodeId;
using minds::Priority;
using minds::Who;

constexpr Who crowd = 10'000;

/// What a rating is made of: two of the worker's own numbers, which is about the least that one can
/// cost, or also the distance to the nearest of eight things.
enum class Sense : std::uint8_t { own_numbers, nearest_thing };

/// A root, 9 branches and 90 actions, all but the root computed. Bounds are uniform from 1 to 100,
/// and a rating is spread below its bound, or 0 in one case of four.
class Utility {
public:
    Utility(std::uint64_t seed, Sense sense) : sense_(sense), random_(seed), facts_(crowd) {
        for (auto& own : facts_)
            std::ranges::generate(own, [&] { return static_cast<std::uint8_t>(random_.next()); });
        for (int branch = 0; branch < 9; ++branch) {
            root.children.push_back(make_node());
            for (int action = 0; action < 10; ++action) {
                root.children.back().children.push_back(make_node());
                root.children.back().children.back().steps = {{}};
            }
        }
    }

    /// The peer. It calls the same functions, from one array.
    [[nodiscard]] NodeId evaluate_fully(Who who, NodeId running) const {
        NodeId best = NodeId::none;
        Priority highest = 0;
        Priority cap = 0;
        for (std::size_t i = 0; i < raters_.size(); ++i) {
            const Priority rating = raters_[i](who).value;
            if (i % 11 == 0) {
                cap = rating;
                continue;
            }
            const auto id = static_cast<NodeId>(i + 1);
            const Priority score = 2 * std::min(cap, rating) + int{id == running};
            if (score > std::max(highest, int{id != running})) best = id, highest = score;
        }
        return best;
    }

    minds::Node root;

private:
    static constexpr std::uint32_t facts = 32;

    minds::Node make_node() {
        const auto bound = static_cast<Priority>(1 + random_.below(100));
        const std::uint32_t gate = random_.below(facts);
        const std::uint32_t level = random_.below(facts);
        if (sense_ == Sense::own_numbers) {
            raters_.emplace_back([this, bound, gate, level](Who who) {
                return minds::Rating(int{facts_[who][gate] >= 64} * bound * facts_[who][level] /
                                     255);
            });
        } else {
            std::array<Position, 8> things{};
            for (Position& thing : things)
                thing = {static_cast<int>(random_.below(256)),
                         static_cast<int>(random_.below(256))};
            raters_.emplace_back([this, bound, gate, things](Who who) {
                const Position at{facts_[who][0], facts_[who][1]};
                std::int64_t nearest = 128;
                for (const Position thing : things)
                    nearest = std::min(nearest, manhattan(at, thing));
                return minds::Rating(int{facts_[who][gate] >= 64} * bound *
                                     static_cast<int>(128 - nearest) / 128);
            });
        }
        return {.priority = bound, .rate = raters_.back()};
    }

    Sense sense_;
    Random random_;
    std::vector<std::array<std::uint8_t, facts>> facts_;
    std::vector<std::function<minds::Rating(Who)>> raters_;
};

/// Half of the minds run what another would choose, and the others nothing.
void pruning(Report& report, const char* name, Sense sense) {
    constexpr int trees = 16;
    std::vector<Figure> sum{{"Throng"}, {"full evaluation"}};
    for (int seed = 0; seed < trees; ++seed) {
        const Utility utility(seed, sense);
        const minds::Tree tree = minds::Tree::create(utility.root).value();
        std::vector<NodeId> running(crowd, NodeId::none);
        std::vector<NodeId> expected(crowd);
        for (Who who = 0; who < crowd; who += 2)
            running[who] = utility.evaluate_fully(who + 1, NodeId::none);
        for (Who who = 0; who < crowd; ++who)
            expected[who] = utility.evaluate_fully(who, running[who]);
        const auto time = [&](auto choose) {
            std::vector<NodeId> chosen(crowd);
            const double spent = seconds([&] {
                for (Who who = 0; who < crowd; ++who) chosen[who] = choose(who);
            });
            require(chosen == expected, "both choose alike");
            return spent * 1e9 / crowd;
        };
        const std::vector<Figure> figures = medians(
            9,
            {{"Throng",
              [&] { return time([&](Who who) { return tree.choose(who, running[who]).action; }); }},
             {"full", [&] {
                  return time([&](Who who) { return utility.evaluate_fully(who, running[who]); });
              }}});
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i].cost += figures[i].cost / trees;
    }
    report.add(name, "ns", sum);
}

/// It weighs sixteen places, as a script that picks a spot would, with some garbage and a few
/// calls.
constexpr std::string_view busy_script = R"(
    local places = {}
    for i = 1, 16 do places[i] = { x = math.random(0, 255), y = math.random(0, 255) } end
    for _ = 1, 500 do
      local x, y = position()
      local hunger, best = need("hunger"), nil
      for _, place in ipairs(places) do
        local score = hunger * 3 - math.abs(place.x - x) - math.abs(place.y - y)
        if not best or score > best.score then best = { score = score, place = place } end
      end
      memory.goal = best.place.x
      wait(1)
    end)";

class LuaColony {
public:
    LuaColony(std::string_view script, unsigned threads, const minds::Budget& budget = {},
              Who workers = crowd)
        : scheduler_({.threads = threads}), colony(create(script, budget)) {
        colony.submit(colony::Workers{.where = {.count = workers}, .tree = "mind"}).value();
        tick_seconds(20);
    }

    double tick_seconds(int ticks) {
        const double time = seconds([&] {
            for (int i = 0; i < ticks; ++i) colony.tick();
        });
        require(colony.totals().faults == 0, "no script faults");
        return time / ticks;
    }

private:
    colony::Colony create(std::string_view script, const minds::Budget& budget) {
        scripts_.load("mind.lua", script).value();
        colony::ColonyOptions options{.map = {.size = {256, 256}}, .executor = &scheduler_};
        const colony::Step step{colony::steps::Run{scripts_.program("mind.lua").value()}};
        options.behaviour = {.needs = {{.name = "hunger"}},
                             .trees = {{.name = "mind", .priority = 1, .steps = {step}}},
                             .scripts = {.budget = budget}};
        return colony::Colony::create(options).value();
    }

    Scheduler scheduler_;
    lua::Scripts scripts_;

public:
    colony::Colony colony;
};

void lua_threads(Report& report) {
    LuaColony two(busy_script, 2);
    LuaColony one(busy_script, 1);
    report.add("lua_threads", "ms",
               medians(15, {{"Throng", [&] { return 1e3 * two.tick_seconds(8); }},
                            {"one thread", [&] { return 1e3 * one.tick_seconds(8); }}}));
    require(two.colony.hash() == one.colony.hash(), "both come to the same state");
}

void costs() {
    const Utility utility(0, Sense::own_numbers);
    const minds::Tree tree = minds::Tree::create(utility.root).value();
    minds::Minds thinkers;
    for (Who who = 0; who < crowd; ++who) thinkers.set(who, tree).value();
    const auto think = [&](Who awake) {
        return 1e9 / crowd * seconds([&] {
                   for (Who who = 0; who < awake; ++who) thinkers.wake(who);
                   thinkers.step();
               });
    };
    LuaColony asleep("wait(1 << 30)", 1);
    LuaColony stirring("for _ = 1, 9999 do wait(1) end", 1);
    LuaColony restarting("return", 1);
    LuaColony busy(busy_script, 1);
    const auto tick = [](LuaColony& game) {
        return [&game] { return 1e9 / crowd * game.tick_seconds(4); };
    };
    print("A mind a tick, of 10,000 on one thread", "ns",
          medians(9, {{"tree, asleep", [&] { return think(0); }},
                      {"tree, awake", [&] { return think(crowd); }},
                      {"Lua, asleep", tick(asleep)},
                      {"Lua, woken to wait again", tick(stirring)},
                      {"Lua, chosen and started anew", tick(restarting)},
                      {"Lua, busy", tick(busy)}}));
}

std::vector<Figure> spread_of(std::vector<double> samples) {
    std::ranges::sort(samples);
    return {{"median", samples[samples.size() / 2]},
            {"99th percentile", samples[samples.size() * 99 / 100]},
            {"worst", samples.back()}};
}

void overshoot() {
    constexpr int ticks = 1000;
    constexpr std::chrono::microseconds time{2000};
    LuaColony game(busy_script, 2, {.time = time});
    std::vector<double> samples(ticks);
    for (double& sample : samples)
        sample = 1e6 * game.tick_seconds(1) - static_cast<double>(time.count());
    print("A whole tick beyond a budget of 2,000 us, on two threads", "us", spread_of(samples));

    constexpr minds::Work work = 1'000'000;
    lua::Scripts scripts;
    scripts.load("spin.lua", "local t = {} while true do t[math.random(9)] = ('x'):rep(9) end")
        .value();
    const auto program = scripts.program("spin.lua").value();
    minds::Runner runner = minds::Runner::create({.limits = {.budget = {work}}}).value();
    for (Who who = 0; who < crowd; ++who) runner.start(who, *program).value();
    samples.resize(200);
    for (double& sample : samples) {
        require(runner.run().empty(), "every script goes on");
        sample = static_cast<double>(runner.usage().work - work);
    }
    print("A run beyond a budget of 1,000,000 units of work", "units", spread_of(samples));
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng::bench;
    Report report("minds", {"pruning", "pruning_nearest", "lua_threads", "costs", "overshoot"},
                  argc, argv);
    if (report.wants("pruning")) pruning(report, "pruning", Sense::own_numbers);
    if (report.wants("pruning_nearest")) pruning(report, "pruning_nearest", Sense::nearest_thing);
    if (report.wants("lua_threads")) lua_threads(report);
    if (report.wants("costs")) costs();
    if (report.wants("overshoot")) overshoot();
    report.finish();
}
