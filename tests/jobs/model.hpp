// A game that keeps its own books, follows whatever the board says, and holds the two together.
#pragma once

#include <set>

#include "game.hpp"

namespace throng::jobs {

class Books {
public:
    explicit Books(BoardOptions options) : board(with_fence(options)) {}

    void step() {
        const std::span<const Step> assigned = board.step();
        for (const Step& first : assigned) begin(first);
        follow_changes();
    }

    void begin(const Step& first) {
        ASSERT_FALSE(std::exchange(workers.at(first.worker).step, first));
    }

    void follow_changes() {
        while (const std::optional<Change> change = board.take_change()) {
            std::optional<Step>& current = workers.at(change->worker).step;
            ASSERT_TRUE(current) << "an idle worker is told of a change";
            spent = current.value_or(Step{}).ticket;
            current = change->step;
            ++(current ? redirected : revoked);
            if (!current) stand_down(change->worker);
        }
    }

    void report(WorkerId id, bool is_round = false) {
        Hand& worker = workers.at(id);
        if (!worker.step) return;
        // Its job may have moved or changed without a word.
        Step done;
        ASSERT_EQ(board.steps(worker.step->ticket, {&done, 1}), 1U);
        ASSERT_EQ(std::pair(done.action, done.quantity),
                  std::pair(worker.step->action, worker.step->quantity));
        ASSERT_TRUE(!done.job || done.supply != SupplyRun::none || may_take(id, *done.job));
        is_round = is_round && done.action == Action::work;
        const Progress progress =
            is_round ? board.report_round(done.ticket) : board.report(done.ticket);
        if (!progress.accepted) {
            ASSERT_TRUE(progress.next && done.action == Action::work &&
                        orders.at(done.job.value_or(JobId{})).is_for_several);
            return;
        }
        ++reported[done.action];
        supplied += int{done.supply != SupplyRun::none && done.action == Action::deliver};
        spent = done.ticket;
        worker.at = done.at;
        worker.step = progress.next;
        if (done.action == Action::fetch) fetch(worker, done);
        if (done.action == Action::store) {
            ASSERT_GE(worker.load[done.kind] -= done.quantity, 0);
            ASSERT_TRUE(worker.may_use(board.site(done.site).value().owner));
            put({done.at, done.kind, done.quantity, done.site});
        }
        if (done.action == Action::work) finish(worker, done.job.value_or(JobId{}), is_round);
        if (done.action == Action::use) use_up(worker);
        if (progress.next) return;
        ASSERT_EQ(use_up(worker), 0) << "a hauler is left with cargo";
        stand_down(id);
    }

    /// Puts down what it has, and asks for work.
    void stand_down(WorkerId id) {
        let_go(id);
        board.request_work(id, workers.at(id).at).value();
    }

    void let_go(WorkerId id) {
        Hand& worker = workers.at(id);
        if (worker.step) spent = worker.step->ticket;
        worker.step.reset();
        for (auto* held : {&worker.load, &worker.tools}) {
            for (const auto& [kind, quantity] : std::exchange(*held, {})) {
                if (quantity > 0) put({worker.at, kind, quantity});
            }
        }
    }

    void create(const Stack& stack) {
        units += stack.quantity;
        put(stack);
    }

    void check() const {
        ASSERT_TRUE(succeeds(board.audit()));
        Units found = 0;
        for (const auto& [id, stack] : stacks) {
            const Holding holding = board.holding(id);
            ASSERT_EQ(holding.quantity, stack.quantity);
            ASSERT_LE(holding.claimed, stack.forbidden ? 0 : holding.quantity);
            found += stack.quantity;
        }
        for (const auto& [id, worker] : workers) {
            for (const auto& [kind, quantity] : worker.load) found += quantity;
            for (const auto& [kind, quantity] : worker.tools) found += quantity;
            for (const auto& [kind, quantity] : worker.kit) found += quantity;
            ASSERT_EQ(board.training(id).value().kit, worker.kit_list());
        }
        ASSERT_EQ(found, units);
        check_assignments();
    }

    [[nodiscard]] KindInfo info(Kind kind) const {
        return kinds.contains(kind) ? kinds.at(kind) : KindInfo{};
    }
    [[nodiscard]] Kind base_of(Kind kind) const { return info(kind).base.value_or(kind); }
    /// Whether neither an owner nor an exclusion bars a worker from a job.
    [[nodiscard]] bool may_take(WorkerId worker, JobId job) const {
        const Job& terms = orders.at(job).terms;
        const Hand& hand = workers.at(worker);
        const auto station = terms.station ? stacks.find(*terms.station) : stacks.end();
        return terms.excluded != worker && hand.may_use(terms.owner) &&
               (station == stacks.end() || hand.may_use(info(station->second.kind).traits.owner));
    }

    struct Hand {
        Position at;
        std::optional<Step> step{};
        std::map<Kind, Units> load{};
        std::map<Kind, Units> tools{};
        std::map<Kind, Units> kit{};
        Owner owner{};

        [[nodiscard]] bool may_use(Owner other) const { return other == Owner{} || other == owner; }
        [[nodiscard]] std::vector<Amount> kit_list() const {
            std::vector<Amount> list;
            list.reserve(kit.size());
            for (const auto& [kind, quantity] : kit) list.push_back({kind, quantity});
            return list;
        }
    };
    struct Order {
        std::vector<Need> needs;
        std::vector<Amount> makes;
        bool is_bill = false;
        bool is_for_several = false;
        Job terms{};  ///< Its spans are not to be read.
    };

    Fence fence;
    Fire fire;
    Board board;
    std::map<WorkerId, Hand> workers;
    std::map<StackId, Stack> stacks;
    std::map<JobId, Order> orders;
    std::map<Kind, KindInfo> kinds;
    std::uint64_t stacks_made = 100;  ///< Lower ids are for stations.
    Units units = 0;                  ///< How many there should be.
    Ticket spent{};

    std::map<Action, int> reported;
    int redirected = 0;
    int revoked = 0;
    int supplied = 0;
    int taken_from_kits = 0;

private:
    BoardOptions with_fence(BoardOptions options) {
        options.areas = &fence;
        options.movers = 2;
        options.dangers = &fire;
        return options;
    }

    void check_assignments() const {
        std::set<JobId> led;
        for (const auto& [id, worker] : workers) {
            const WorkerState state = board.explain(id)->state;
            ASSERT_EQ(state == WorkerState::busy || state == WorkerState::reserving ||
                          state == WorkerState::supplying,
                      worker.step.has_value());
            if (!worker.step || !worker.step->job || worker.step->action == Action::assist ||
                worker.step->supply != SupplyRun::none)
                continue;
            ASSERT_TRUE(led.insert(*worker.step->job).second) << "two workers lead one job";
        }
    }

    /// Leaves out ages, since a claim stands when its units grow too old.
    [[nodiscard]] bool meets(const Need& need, Kind kind) const {
        const auto names = [&](Kind named) {
            return need.kind == named || std::ranges::count(need.substitutes, named) != 0;
        };
        const Traits traits = info(kind).traits;
        return (names(kind) || (names(base_of(kind)) && !info(kind).set_aside)) &&
               traits.quality >= need.filter.min_quality &&
               (need.filter.materials.empty() ||
                std::ranges::count(need.filter.materials, traits.material) != 0);
    }

    void fetch(Hand& worker, const Step& done) {
        if (done.job && done.supply == SupplyRun::none) {
            ASSERT_TRUE(std::ranges::any_of(orders.at(*done.job).needs, [&](const Need& need) {
                return meets(need, done.kind);
            }));
        }
        if (done.from_kit) {
            ++taken_from_kits;
            worker.load[done.kind] += done.quantity;
            ASSERT_GE(worker.kit[done.kind] -= done.quantity, 0);
            std::erase_if(worker.kit, [](const auto& items) { return items.second == 0; });
            return;
        }
        ASSERT_TRUE(worker.may_use(info(done.kind).traits.owner));
        Stack& stack = stacks.at(done.stack);
        ASSERT_EQ(std::tuple(stack.at, stack.kind), std::tuple(done.at, done.kind));
        ASSERT_FALSE(stack.fixed || stack.forbidden);
        (done.tool ? worker.tools : worker.load)[done.kind] += done.quantity;
        stack.quantity -= done.quantity;
        if (stack.quantity == 0) stacks.erase(done.stack);
    }

    Units use_up(Hand& worker) {
        Units used = 0;
        for (const auto& [kind, quantity] : std::exchange(worker.load, {})) used += quantity;
        units -= used;
        return used;
    }

    void finish(Hand& worker, JobId id, bool is_round) {
        const Order order = orders.at(id);
        Units surplus = use_up(worker);
        for (const Need& need : order.needs) surplus -= need.tool ? 0 : need.quantity;
        ASSERT_EQ(surplus, 0);
        for (const auto& [kind, quantity] : order.makes) create({worker.at, kind, quantity});
        if (!order.is_bill && !is_round) orders.erase(id);
    }

    void put(const Stack& stack) {
        const StackId id{++stacks_made};
        board.set_stack(id, stacks[id] = stack).value();
    }
};

}  // namespace throng::jobs
