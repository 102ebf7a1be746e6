#include "orders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace throng::view {
namespace {

using colony::WorkerView;

/// Makes a type of work the one that a worker likes best. With no type, that is the one that it
/// likes least, which cycles through them.
colony::Update with_favourite(const WorkerView& worker, const std::string& type) {
    std::vector<std::string> does{type.empty() ? worker.does.back() : type};
    std::vector<std::uint16_t> ranks{0};
    std::optional<std::size_t> last_rank;
    for (std::size_t i = 0; i < worker.does.size(); ++i) {
        if (worker.does[i] == does.front()) continue;
        const std::size_t rank = worker.ranks.empty() ? i : worker.ranks[i];
        const bool is_lower = std::exchange(last_rank, rank) != rank;
        does.push_back(worker.does[i]);
        ranks.push_back(static_cast<std::uint16_t>(ranks.back() + is_lower));
    }
    return {.worker = worker.id, .does = std::move(does), .ranks = std::move(ranks)};
}

bool may_use(const WorkerView& worker, const std::string& owner) {
    return owner.empty() || owner == worker.owner;
}

bool is_able(const WorkerView& worker) {
    return worker.activity != colony::Activity::downed;
}

/// Where no selected worker is fit for an order, one gets it all the same, so that the colony says
/// why it is refused.
class OrderTranslator {
public:
    using Commands = std::vector<colony::Command>;

    OrderTranslator(const SquadOrder& order, const colony::Colony& colony)
        : order_(order), colony_(colony) {
        for (const colony::WorkerId id : order.workers) {
            if (Result<WorkerView> worker = colony.worker(id)) squad_.push_back(*std::move(worker));
        }
        std::ranges::sort(squad_, {}, [&](const WorkerView& worker) {
            const Position gap = worker.at - order.at;
            return std::tuple(!is_able(worker), std::hypot(gap.x, gap.y, gap.z), worker.id.value);
        });
    }

    [[nodiscard]] Result<Commands> translate() const {
        if (squad_.empty()) return nothing("the selected workers have left");
        switch (order_.verb) {
            case Verb::draft:
                return draft();
            case Verb::release:
                return Commands{colony::Release{.workers = those(always), .all = true}};
            case Verb::stop:
                return each([](const WorkerView& w) { return colony::Interrupt{w.id, 300}; });
            case Verb::remove:
                return each([](const WorkerView& w) { return colony::RemoveWorker{w.id}; });
            case Verb::favour:
                return favour();
            default:
                return aim();
        }
    }

private:
    static Error nothing(const std::string& why) { return {ErrorCode::not_found, why}; }
    static bool always(const WorkerView& /*worker*/) { return true; }

    template <class Test>
    [[nodiscard]] colony::WorkerList those(Test is_meant) const {
        colony::WorkerList list;
        for (const WorkerView& worker : squad_) {
            if (is_meant(worker)) list.emplace_back(worker.id);
        }
        return list;
    }

    template <class Make>
    [[nodiscard]] Commands each(Make make) const {
        Commands commands;
        for (const WorkerView& worker : squad_) commands.emplace_back(make(worker));
        return commands;
    }

    /// A worker is drafted by a walk to its own tile that ends in holding.
    [[nodiscard]] Commands draft() const {
        Commands commands;
        for (const WorkerView& worker : squad_) {
            if (!worker.holds && (is_able(worker) || !is_able(squad_.front())))
                commands.emplace_back(
                    colony::Walk{.worker = worker.id, .to = worker.at, .hold = true});
        }
        if (commands.empty()) commands.emplace_back(colony::Release{.workers = those(always)});
        return commands;
    }

    [[nodiscard]] Result<Commands> favour() const {
        Commands commands;
        for (const WorkerView& worker : squad_) {
            if (!order_.type.empty() || worker.does.size() > 1)
                commands.emplace_back(with_favourite(worker, order_.type));
        }
        if (commands.empty()) return nothing("no selected worker does another type of work");
        return commands;
    }

    [[nodiscard]] Result<Commands> aim() const {
        const Result<colony::TileView> tile = colony_.tile(order_.at);
        if (!tile) return tile.error();
        if (order_.verb == Verb::walk) return walk();
        if (order_.verb == Verb::act) {
            const Result<WorkerView> target = colony_.worker(order_.target);
            if (target && !target->targeted_by.empty()) return force(target->targeted_by);
            if (!tile->jobs.empty()) return force(tile->jobs);
            if (tile->stacks.empty()) return walk();
        }
        if (tile->stacks.empty()) return nothing("there are no items at " + to_string(order_.at));
        for (const colony::StackId id : tile->stacks) {
            if (Commands commands = fetch(colony_.stack(id).value()); !commands.empty())
                return commands;
        }
        const colony::StackView stack = colony_.stack(tile->stacks.front()).value();
        if (order_.verb != Verb::use) return Commands{take(squad_.front(), stack)};
        return nothing("no selected worker may use the items at " + to_string(order_.at));
    }

    /// Those who are drafted stay so.
    [[nodiscard]] Commands walk() const {
        Commands commands;
        // By itself, a walk replaces only other walks.
        const colony::WorkerList busy = those([](const WorkerView& worker) {
            return std::ranges::any_of(worker.orders, [](const colony::OrderView& order) {
                return order.kind != colony::OrderKind::walk;
            });
        });
        if (!order_.queue && !busy.empty())
            commands.emplace_back(colony::Release{.workers = busy, .all = true});
        for (const bool holds : {true, false}) {
            const colony::WorkerList group =
                those([&](const WorkerView& worker) { return worker.holds == holds; });
            if (group.empty()) continue;
            commands.emplace_back(colony::Walk{
                .workers = group, .to = order_.at, .queue = order_.queue, .hold = holds});
        }
        return commands;
    }

    /// A job is forced on one worker, so the nearest that may do it gets it.
    [[nodiscard]] Commands force(std::span<const colony::JobId> jobs) const {
        for (const colony::JobId id : jobs) {
            const colony::JobView job = colony_.job(id).value();
            for (const WorkerView& worker : squad_) {
                if (is_able(worker) && worker.id != job.target && may_use(worker, job.owner))
                    return {colony::Force{id, worker.id, !order_.queue}};
            }
        }
        return {colony::Force{jobs.front(), squad_.front().id, !order_.queue}};
    }

    /// Sends the nearest workers that may take from a stack, until there is none left for more.
    [[nodiscard]] Commands fetch(const colony::StackView& stack) const {
        Commands commands;
        colony::Units left = stack.forbidden || stack.set_aside_for != 0 ? 0 : stack.quantity;
        for (const WorkerView& worker : squad_) {
            if (left <= 0 || !is_able(worker) || !may_use(worker, stack.owner)) continue;
            commands.push_back(take(worker, stack));
            left -= order_.verb == Verb::act ? worker.carry : 1;
        }
        return commands;
    }

    [[nodiscard]] colony::Command take(const WorkerView& worker,
                                       const colony::StackView& stack) const {
        if (order_.verb == Verb::use) return colony::Use{worker.id, {{stack.kind}}};
        if (order_.verb == Verb::equip)
            return colony::Equip{.worker = worker.id, .stack = stack.id, .replace = !order_.queue};
        return colony::Haul{.worker = worker.id, .stack = stack.id, .replace = !order_.queue};
    }

    const SquadOrder& order_;
    const colony::Colony& colony_;
    std::vector<WorkerView> squad_;  ///< The nearest to `order_.at` first, and the downed last.
};

std::string reason_for(colony::Cause cause) {
    switch (cause) {
        case colony::Cause::no_room:
            return "no stockpile has room for the items";
        case colony::Cause::unreachable:
            return "there is no way there";
        case colony::Cause::needed:
            return "others have claimed the items";
        case colony::Cause::missing_items:
            return "the items are gone, claimed or out of reach";
        default:
            std::string words(to_string(cause));
            std::ranges::replace(words, '_', ' ');
            return words;
    }
}

}  // namespace

Result<std::vector<colony::Command>> commands_for(const Order& order,
                                                  const colony::Colony& colony) {
    if (const auto* command = std::get_if<colony::Command>(&order.what))
        return std::vector{*command};
    return OrderTranslator(std::get<SquadOrder>(order.what), colony).translate();
}

std::optional<std::string> describe_failure(const colony::Event& event) {
    using enum colony::Cause;
    if (event.kind != colony::EventKind::order_ended || event.cause == none ||
        event.cause == replaced || event.cause == released || event.cause == removed)
        return std::nullopt;
    return fmt::format("worker #{} gave up its {} order: {}", std::uint64_t{event.worker},
                       to_string(event.order), reason_for(event.cause));
}

}  // namespace throng::view
