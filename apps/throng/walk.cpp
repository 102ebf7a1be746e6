#include "walk.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numbers>
#include <optional>

#include "outputs.hpp"
#include "throng/nav/flow_field.hpp"
#include "throng/nav/path_service.hpp"
#include "throng/nav/pursuit.hpp"

namespace throng::cli {
namespace {

/// Shows a unit the way. `query.from` is where the unit is.
class Leader {
public:
    Leader() = default;
    Leader(const Leader&) = delete;
    Leader& operator=(const Leader&) = delete;
    virtual ~Leader() = default;

    /// Returns the unit's own tile if it is to stay, and nothing while it does not know yet.
    virtual std::optional<Position> next(const nav::PathQuery& query, Walk& walk) = 0;
    virtual void map_changed(Position /*at*/) {}
    [[nodiscard]] virtual std::string save(const nav::CostOverlay* costs) const = 0;
    virtual void load(const nav::Grid& grid, std::string_view saved,
                      const nav::CostOverlay* costs) = 0;
};

class FieldLeader final : public Leader {
public:
    FieldLeader(const nav::Grid& grid, const nav::PathQuery& query) : field_(grid) {
        or_throw(
            field_.build({.goals = {&query.to, 1}, .mover = query.mover, .costs = query.costs}));
    }

    std::optional<Position> next(const nav::PathQuery& query, Walk& walk) override {
        walk.searches += field_.repair();
        const std::optional<Position> next = field_.next(query.from);
        walk.reached = next == query.from;
        return next.value_or(query.from);
    }
    [[nodiscard]] std::string save(const nav::CostOverlay* /*costs*/) const override {
        return field_.save();
    }
    void load(const nav::Grid& grid, std::string_view saved,
              const nav::CostOverlay* costs) override {
        field_ = or_throw(nav::FlowField::load(grid, saved, costs));
    }

private:
    nav::FlowField field_;
};

class PursuitLeader final : public Leader {
public:
    PursuitLeader(const nav::Grid& grid, const nav::PathQuery& query)
        : finder_(grid),
          pursuit_(grid, {query.beside, query.range, query.fast, query.mover, nullptr, query.sight,
                          query.away, query.costs}) {}

    std::optional<Position> next(const nav::PathQuery& query, Walk& walk) override {
        const nav::Chase chase = or_throw(pursuit_.step(finder_, query.from, query.to));
        walk.searches += int{chase.has_searched};
        walk.reached = chase.state == nav::ChaseState::arrived;
        return chase.next;
    }
    [[nodiscard]] std::string save(const nav::CostOverlay* /*costs*/) const override {
        return pursuit_.save();
    }
    void load(const nav::Grid& grid, std::string_view saved,
              const nav::CostOverlay* costs) override {
        finder_ = nav::Pathfinder(grid);
        pursuit_ = or_throw(nav::Pursuit::load(grid, saved, costs));
    }

private:
    nav::Pathfinder finder_;
    nav::Pursuit pursuit_;
};

class ServiceLeader final : public Leader {
public:
    explicit ServiceLeader(const nav::Grid& grid)
        : service_(grid, {.expansions_a_step = 1000, .searches = 1}) {}

    std::optional<Position> next(const nav::PathQuery& query, Walk& walk) override {
        for (const nav::PathEvent& event : service_.step()) {
            if (event.kind == nav::PathEventKind::invalidated) has_ticket_ = false;
        }
        if (!std::exchange(has_ticket_, true)) {
            ticket_ = or_throw(service_.request(query));
            progress_ = 0;
            ++walk.searches;
        }
        if (service_.pending() != 0) return std::nullopt;
        const nav::Path path = or_throw(service_.path(ticket_));
        walk.reached = path.reached && progress_ + 1 == path.tiles.size();
        progress_ = std::min(progress_ + 1, path.tiles.size() - 1);
        or_throw(service_.set_progress(ticket_, progress_));
        return path.tiles[progress_];
    }
    void map_changed(Position at) override {
        service_.map_changed(at);
        // A way may have opened.
        const Result<nav::Path> path = service_.path(ticket_);
        if (!path || path->reached) return;
        or_throw(service_.release(ticket_));
        has_ticket_ = false;
    }
    [[nodiscard]] std::string save(const nav::CostOverlay* costs) const override {
        return or_throw(service_.save(std::array{costs}));
    }
    void load(const nav::Grid& grid, std::string_view saved,
              const nav::CostOverlay* costs) override {
        service_ = or_throw(nav::PathService::load(grid, saved, {}, std::array{costs}));
    }

private:
    nav::PathService service_;
    nav::PathTicket ticket_;
    bool has_ticket_ = false;
    std::size_t progress_ = 0;
};

std::unique_ptr<Leader> leader_for(Guide guide, const nav::Grid& grid,
                                   const nav::PathQuery& query) {
    if (guide == Guide::field) return std::make_unique<FieldLeader>(grid, query);
    if (guide == Guide::pursuit) return std::make_unique<PursuitLeader>(grid, query);
    return std::make_unique<ServiceLeader>(grid);
}

}  // namespace

Walk walk(const nav::Grid& grid, const nav::PathQuery& query, Guide guide,
          std::span<const TimedEdit> edits, bool reloads) {
    nav::Grid own = or_throw(nav::Grid::load(grid.save()));
    nav::CostOverlay overlay(own);
    nav::PathQuery now = query;
    const std::unique_ptr<Leader> leader = leader_for(guide, own, now);
    Walk done{.tiles = {query.from}};
    for (std::int64_t steps = 0;;) {
        for (; !edits.empty() && edits.front().after_steps <= steps; edits = edits.subspan(1)) {
            const auto [at, tile] = edits.front().edit;
            or_throw(own.set(at, tile));
            leader->map_changed(at);
            ++done.edits_made;
        }
        if (reloads) {
            const std::string saved = leader->save(now.costs);
            const nav::Grid old = std::exchange(own, or_throw(nav::Grid::load(own.save())));
            if (now.costs != nullptr)
                now.costs = &(overlay = or_throw(nav::CostOverlay::load(own, now.costs->save())));
            leader->load(own, saved, now.costs);
        }
        const std::optional<Position> next = leader->next(now, done);
        if (!next) continue;
        if (*next == now.from) {
            done.is_walled_in = !own.is_open(now.from, now.mover);
            if (done.reached || edits.empty()) return done;
            steps = edits.front().after_steps;  // It waits for that.
            continue;
        }
        ++steps;
        const nav::Step step = own.step(std::exchange(now.from, *next), *next, now.mover);
        done.length += step.percent() / 100.0 * (step.diagonal ? std::numbers::sqrt2 : 1);
        done.tiles.push_back(*next);
    }
}

}  // namespace throng::cli
