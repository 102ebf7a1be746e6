#include "game.hpp"

#include "throng/minds/action.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace hunter_killer {
namespace {

minds::Action gunner(minds::Self& self) {
    minds::Reply seen = co_await self.call("sees_player");
    while (!seen.succeeded()) {
        co_await self.wait(10);
        seen = co_await self.call("sees_player");
    }
    co_await self.wait(40 + self.random().below(60));  // Taking aim.
    seen = co_await self.call("sees_player");
    if (seen.succeeded()) co_await self.call("fire");
    co_return true;
}

}  // namespace

Game::Game(Scheduler& scheduler, const Arena& arena, std::function<void(const Flash&)> on_flash)
    : scheduler_(scheduler),
      on_flash_(std::move(on_flash)),
      starts_(arena.starts),
      field_(arena),
      store_({.scheduler = &scheduler, .stepped = true}),
      keys_(store_, {}),
      orders_(starts_.size()),
      gunner_(minds::make_program("gunner", gunner)),
      runner_(make_runner()),
      inputs_(
          scheduler, {.name = "key", .length = Length::tiny},
          [this](Input input, Time) { keys_.swap([&](Keys& keys) { keys.take(input); }).value(); }),
      damage_(scheduler, {.name = "damage"},
              [this](std::span<Position> all) { apply_damage(all); }),
      ammunition_(scheduler, {.name = "ammunition"},
                  [this](std::span<Ammunition> all) { apply_ammunition(all); }) {
    for (std::size_t i = 0; i < starts_.size(); ++i) {
        tanks_.emplace_back(store_, new_tank(i));
        pursuits_.emplace_back(field_.grid(), nav::PursuitOptions{.beside = true, .fast = true});
        if (i != 0) runner_.start(static_cast<minds::Who>(i), *gunner_, i).value();
    }
    while (finders_.size() < scheduler.concurrency()) finders_.emplace_back(field_.grid());
    locate();

    graph_.add({.name = "input", .reads = {"tanks"}, .writes = {"field", "drives", "triggers"}},
               [this] { read_input(); });
    graph_.add({.name = "paths", .reads = {"field", "tanks"}, .writes = {"drives"}},
               [this] { find_paths(); });
    graph_.add({.name = "scripts", .reads = {"field", "tanks"}, .writes = {"triggers"}},
               [this] { run_scripts(); });
    graph_.add({.name = "collisions", .reads = {"field", "tanks", "drives"}, .writes = {"motions"}},
               [this] { check_collisions(); });
    graph_.add({.name = "movement", .reads = {"drives", "motions"}, .writes = {"tanks", "field"}},
               [this] { move(); });
    graph_.add({.name = "animation", .reads = {"motions"}, .writes = {"poses"}, .optional = true},
               [this] { animate(); });
    graph_.add({.name = "guns", .writes = {"tanks", "triggers", "shells", "flashes"}},
               [this] { fire(); });
    graph_.add({.name = "traces", .reads = {"field"}, .writes = {"shells"}},
               [this] { trace_shells(); });
    graph_.add({.name = "hits", .writes = {"tanks", "shells", "flashes"}},
               [this] { settle_hits(); });
}

Picture Game::tick(bool is_late) {
    ++now_;
    std::erase_if(flashes_, [](const Flash& old) { return old.age == 40; });
    for (Flash& shown : flashes_) ++shown.age;
    graph_.run(scheduler_, {.shed_optional = is_late}).value();
    state::ReadScope read(store_);
    for (std::uint32_t i = 0; i < tanks_.size(); ++i)
        figures_.edit(i) = {read(tanks_[i]), orders_[i].pose, orders_[i].chase};
    return {field_.grid().size(), field_.publish(), figures_.publish(), shells_, flashes_};
}

void Game::Keys::take(Input input) {
    if (input.kind == Input::Kind::drive) drive = at_most(input.direction, 1);
    if (input.kind == Input::Kind::aim) aim = input.direction;
    if (input.kind == Input::Kind::fire) is_firing = true, ++shots;
    if (input.kind == Input::Kind::cease_fire) is_firing = false;
    if (input.kind == Input::Kind::plant) ++plantings;
}

void Game::read_input() {
    const Keys keys = keys_.get();
    const Keys before = std::exchange(keys_seen_, keys);
    orders_[0].drive = keys.drive * top_speed;
    orders_[0].aim = keys.aim;
    orders_[0].fires = keys.is_firing || keys.shots != before.shots;
    if (keys.plantings == before.plantings) return;
    const Tank player = tanks_[0].get();
    const Position ahead = tile_at(player.at + heading(player.turret) * 1.6F);
    // A tree on a start would trap the tank that comes back there.
    if (player.is_wreck() || player.ammo < 2 || std::ranges::count(starts_, ahead) != 0) return;
    if (field_.plant(ahead)) ammunition_.add({0, -2});
}

void Game::find_paths() {
    const Vec prey = tanks_[0].get().at;
    for_each_tank([&](std::size_t i, const Tank& tank, unsigned lane) {
        if (i == 0 || tank.is_wreck()) return;
        const nav::Chase chase =
            pursuits_[i].step(finders_[lane], tile_at(tank.at), tile_at(prey)).value();
        orders_[i].chase = chase.state;
        orders_[i].drive = at_most((centre_of(chase.next) - tank.at) * 0.12F, 0.6F * top_speed);
        orders_[i].aim = prey - tank.at;
    });
}

minds::Runner Game::make_runner() {
    const auto sees_player = [this](const minds::Call& call) -> minds::Reply {
        const Vec at = tanks_[call.who].get().at;
        const Tank player = tanks_[0].get();
        return {!player.is_wreck() && length(player.at - at) < 11 &&
                field_.grid().has_line_of_sight(tile_at(at), tile_at(player.at))};
    };
    const auto fire = [this](const minds::Call& call) -> minds::Reply {
        return {orders_[call.who].fires = true};
    };
    return minds::Runner::create({.functions = {{"sees_player", sees_player}, {"fire", fire}},
                                  .executor = &scheduler_})
        .value();
}

void Game::run_scripts() {
    for (const minds::Outcome& over : runner_.run())
        runner_.start(over.who, *gunner_, over.who + now_ * tanks_.size()).value();
}

void Game::check_collisions() {
    for_each_tank([&](std::size_t i, const Tank& tank, unsigned /*lane*/) {
        const Vec wanted = lerp(tank.velocity, orders_[i].drive, 0.3F);
        orders_[i].motion = tank.is_wreck() ? Vec{} : field_.slide(i, wanted);
    });
}

void Game::move() {
    for (std::size_t i = 0; i < tanks_.size(); ++i) {
        const auto roll = [this, i](Tank& tank) {
            tank.wait = std::max(tank.wait - 1, 0);
            if (tank.is_wreck()) {
                if (tank.wait > 0) return;
                const int lives = tank.lives + 1;
                (tank = new_tank(i)).lives = lives;
                return;
            }
            tank.velocity = orders_[i].motion;
            tank.at = tank.at + tank.velocity;
            tank.hull = turned(tank.hull, orders_[i].drive, 0.15F);
            tank.turret = turned(tank.turret, orders_[i].aim, i == 0 ? 4 : 0.05F);
        };
        tanks_[i].send({.from = i}, roll).value();
    }
    store_.step();  // Runs them on every core.
    locate();
}

void Game::animate() {
    for (std::size_t i = 0; i < orders_.size(); ++i)
        orders_[i].pose =
            pose_at(length(orders_[i].motion), static_cast<float>(now_ % 4096 + 7 * i));
}

void Game::fire() {
    for (std::size_t i = 0; i < tanks_.size(); ++i) {
        if ((now_ + i) % 60 == 0) ammunition_.add({i, 1});
        if (!std::exchange(orders_[i].fires, false)) continue;
        const auto shoot = [&](Tank& tank) {
            if (tank.is_wreck() || tank.wait > 0 || tank.ammo == 0) return;
            tank.wait = 14;
            shells_.push_back({tank.at, heading(tank.turret) * (i == 0 ? 0.4F : 0.2F), i});
            ammunition_.add({i, -1});
            flash({Flash::Kind::shot, tank.at + heading(tank.turret) * 0.7F});
        };
        state::transact(tanks_[i], shoot).value();
    }
}

void Game::trace_shells() {
    parallel_for(scheduler_, shells_.size(), 64, [&](Batch batch) {
        for (Shell& shell : std::span(shells_).subspan(batch.begin, batch.end - batch.begin)) {
            field_.trace(shell);
            if (shell.tile) damage_.add(*shell.tile);
        }
    });
}

void Game::settle_hits() {
    for (const Shell& shell : shells_) {
        if (shell.tile) flash({Flash::Kind::splinters, shell.at});
        if (!shell.tank || tanks_[*shell.tank].get().is_wreck()) continue;
        const Hit hit =
            state::transact(tanks_[shell.owner], tanks_[*shell.tank], [&](Tank& a, Tank& b) {
                return strike(a, b, shell.velocity);
            }).value();
        flash({static_cast<Flash::Kind>(hit), shell.at, *shell.tank == 0});
        if (hit != Hit::destroyed) continue;
        ammunition_.add({shell.owner, 4});
        for (int i = 0; i < 9; ++i) damage_.add(tile_at(shell.at) + Position{i % 3 - 1, i / 3 - 1});
    }
    std::erase_if(shells_, [](const Shell& shell) { return shell.tile || shell.tank; });
}

void Game::apply_damage(std::span<Position> tiles) {
    std::ranges::sort(tiles);  // Threads add them in any order.
    for (const Position tile : tiles) {
        field_.damage(tile);
        field_.for_each_near(centre_of(tile), [&](std::size_t i, Vec at) {
            if (tile_at(at) == tile)
                tanks_[i].send({.from = i}, [](Tank& tank) { tank.harm(); }).value();
        });
    }
}

void Game::apply_ammunition(std::span<Ammunition> changes) {
    std::ranges::sort(changes, {}, &Ammunition::tank);
    for (auto next = changes.begin(); next != changes.end();) {
        const std::size_t i = next->tank;
        int sum = 0;
        for (; next != changes.end() && next->tank == i; ++next) sum += next->change;
        const auto load = [sum](Tank& tank) {
            tank.ammo = std::clamp(tank.ammo + sum, 0, most_ammo);
        };
        tanks_[i].send({.from = i}, load).value();
    }
}

Tank Game::new_tank(std::size_t tank) const {
    return {.at = centre_of(starts_[tank]), .health = tank == 0 ? player_health : 2};
}

void Game::for_each_tank(FunctionRef<void(std::size_t, const Tank&, unsigned)> visit) {
    parallel_for(scheduler_, tanks_.size(), 32, [&](Batch batch) {
        state::ReadScope read(store_);
        for (std::size_t i = batch.begin; i < batch.end; ++i) visit(i, read(tanks_[i]), batch.lane);
    });
}

void Game::locate() {
    state::ReadScope read(store_);
    field_.place(tanks_.size(), [&](std::size_t i) -> const Tank& { return read(tanks_[i]); });
}

void Game::flash(Flash flash) {
    on_flash_(flashes_.emplace_back(flash));
}

}  // namespace hunter_killer
