// A game that keeps its entities in EnTT and lets the job board run its villagers. Entities are the
// board's ids, and EnTT's signals keep the board's copy of the piles true.
#pragma once

#include <entt/entity/registry.hpp>
#include <optional>

#include "roads.hpp"
#include "throng/jobs/board.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace outpost {

namespace jobs = throng::jobs;

template <class Id>
Id id_of(entt::entity entity) {
    return Id{entt::to_integral(entity)};
}

template <class Id>
entt::entity entity_of(Id id) {
    return static_cast<entt::entity>(id);
}

// The components.
using Pile = jobs::Stack;

struct Task {
    jobs::Units work = 0;
    std::vector<jobs::Amount> makes{};
    bool repeats = false;
};

struct Villager {
    Position at{};
    std::optional<jobs::Step> step{};
    std::optional<Position> next_place{};  ///< Empty if there is no way.
    std::map<jobs::Kind, jobs::Units> cargo{};
    std::map<jobs::Kind, jobs::Units> tools{};
};

class Game {
public:
    explicit Game(throng::Executor& executor)
        : board({.executor = &executor, .areas = &roads}), executor_(executor) {
        registry.on_construct<Pile>().connect<&Game::pile_changed>(*this);
        registry.on_update<Pile>().connect<&Game::pile_changed>(*this);
        registry.on_destroy<Pile>().connect<&Game::pile_gone>(*this);
    }

    entt::entity hire(const jobs::Worker& worker) {
        const entt::entity entity = registry.create();
        registry.emplace<Villager>(entity, worker.at);
        board.set_worker(id_of<jobs::WorkerId>(entity), worker).value();
        stand_down(entity);
        return entity;
    }

    void kill(entt::entity entity) {
        board.remove_worker(id_of<jobs::WorkerId>(entity)).value();
        drop_everything(registry.get<Villager>(entity));
        registry.destroy(entity);
    }

    entt::entity create(const Pile& pile) {
        expected_[pile.kind] += pile.quantity;
        return put(pile);
    }

    entt::entity post(const jobs::Job& job, jobs::Units work) {
        const entt::entity entity = registry.create();
        registry.emplace<Task>(entity, work, std::vector(job.makes.begin(), job.makes.end()),
                               job.keep.has_value());
        board.post(id_of<jobs::JobId>(entity), job).value();
        return entity;
    }

    /// False if they cannot all be had.
    bool send_to_use(entt::entity entity, std::span<const jobs::Need> needs) {
        auto& villager = registry.get<Villager>(entity);
        const auto first = board.reserve(id_of<jobs::WorkerId>(entity), villager.at, needs).value();
        if (!first) return false;
        drop_everything(villager);
        villager.step = first;
        return true;
    }

    void set_road(Position a, Position b, bool is_open) {
        roads.set_road(a, b, is_open);
        board.map_changed({{-1000, -1000}, {1000, 1000}});
    }

    void tick() {
        follow_changes();
        for (const jobs::Step& first : board.step()) {
            registry.get<Villager>(entity_of(first.worker)).step = first;
        }
        find_ways();
        for (const entt::entity entity : registry.view<Villager>()) {
            act(entity);
            follow_changes();
        }
    }

    /// Whether the board has the same piles as the game, and every item is accounted for.
    [[nodiscard]] bool agrees_with_board() const {
        std::map<jobs::Kind, jobs::Units> missing = expected_;
        for (const auto [entity, pile] : registry.view<Pile>().each()) {
            if (board.holding(id_of<jobs::StackId>(entity)).quantity != pile.quantity) return false;
            missing[pile.kind] -= pile.quantity;
        }
        for (const auto [entity, villager] : registry.view<Villager>().each()) {
            for (const auto& [kind, units] : villager.cargo) missing[kind] -= units;
            for (const auto& [kind, units] : villager.tools) missing[kind] -= units;
        }
        return board.audit() && std::ranges::all_of(missing, [](auto m) { return m.second == 0; });
    }

    [[nodiscard]] jobs::Units total(jobs::Kind kind) { return expected_[kind]; }

    Roads roads;
    jobs::Board board;
    entt::registry registry;

private:
    void pile_changed(entt::entity entity) {
        board.set_stack(id_of<jobs::StackId>(entity), registry.get<Pile>(entity)).value();
    }

    void pile_gone(entt::entity entity) {
        // The board has already removed a stack that a fetch has emptied.
        const auto id = id_of<jobs::StackId>(entity);
        if (board.holding(id).quantity != 0) board.remove_stack(id).value();
    }

    entt::entity put(const Pile& pile) {
        const entt::entity entity = registry.create();
        registry.emplace<Pile>(entity, pile);
        return entity;
    }

    void drop_everything(Villager& villager) {
        for (auto* held : {&villager.cargo, &villager.tools}) {
            for (const auto& [kind, units] : std::exchange(*held, {})) {
                if (units > 0) put({villager.at, kind, units});
            }
        }
    }

    void stand_down(entt::entity entity) {
        auto& villager = registry.get<Villager>(entity);
        villager.step.reset();
        drop_everything(villager);
        board.request_work(id_of<jobs::WorkerId>(entity), villager.at).value();
    }

    void follow_changes() {
        while (const std::optional<jobs::Change> change = board.take_change()) {
            auto& villager = registry.get<Villager>(entity_of(change->worker));
            villager.step = change->step;
            villager.next_place = villager.at;
            if (!change->step) stand_down(entity_of(change->worker));
        }
    }

    void find_ways() {
        auto& villagers = registry.storage<Villager>();
        throng::parallel_for(executor_, villagers.size(), 1, [&](throng::Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                Villager& villager = villagers.begin()[static_cast<std::ptrdiff_t>(i)];
                if (!villager.step) continue;
                const auto ways = roads.ways_to(villager.step->at);
                const auto way = ways.find(villager.at);
                villager.next_place = way != ways.end() ? std::optional(way->second) : std::nullopt;
            }
        });
    }

    void act(entt::entity entity) {
        auto& villager = registry.get<Villager>(entity);
        if (!villager.step) return;
        const jobs::Step step = *villager.step;
        if (!villager.next_place) {
            board.decline(step.ticket);
            return stand_down(entity);
        }
        if (std::exchange(villager.at, *villager.next_place) != step.at) return;
        if (step.job && step.action != jobs::Action::fetch &&
            step.action != jobs::Action::deliver) {
            const jobs::Units work = registry.get<Task>(entity_of(*step.job)).work;
            if (board.advance(step.ticket, 1) < work || step.action == jobs::Action::assist) return;
        }
        const jobs::Progress progress = board.report(step.ticket);
        if (!progress.accepted) return;
        apply(villager, step);
        villager.step = progress.next;
        if (!progress.next) stand_down(entity);
    }

    void apply(Villager& villager, const jobs::Step& done) {
        if (done.action == jobs::Action::fetch) {
            (done.tool ? villager.tools : villager.cargo)[done.kind] += done.quantity;
            const entt::entity pile = entity_of(done.stack);
            jobs::Units& left = registry.get<Pile>(pile).quantity;
            left -= done.quantity;
            if (left == 0) registry.destroy(pile);
        } else if (done.action == jobs::Action::store) {
            villager.cargo[done.kind] -= done.quantity;
            put({done.at, done.kind, done.quantity, done.site});
        } else if (done.action != jobs::Action::deliver) {
            for (const auto& [kind, units] : std::exchange(villager.cargo, {}))
                expected_[kind] -= units;
            if (done.job) finish(entity_of(*done.job), done.at);
        }
    }

    void finish(entt::entity entity, Position at) {
        const Task task = registry.get<Task>(entity);
        for (const auto& [kind, units] : task.makes) create({at, kind, units});
        if (!task.repeats) registry.destroy(entity);
    }

    throng::Executor& executor_;
    std::map<jobs::Kind, jobs::Units> expected_;  ///< How many units there should be.
};

}  // namespace outpost
