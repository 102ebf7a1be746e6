// Plays a random game against the board, and holds each assignment against a full scan.
#include "full_scan.hpp"

#include "support/checks.hpp"

namespace throng::jobs {
namespace {

class RandomGame {
public:
    explicit RandomGame(std::uint64_t seed)
        : random_(seed),
          is_plain_(seed < seeds(32)),
          is_rich_(seed >= seeds(52)),
          has_preferences_(seed % 8 < 4),
          one_order_(seed % 3 != 0) {
        facts_.ageing = seed % 4 == 1 ? 6 : 0;
        if (!is_plain_ && seed % 5 < 2) facts_.judge = &whims_;
        board_ = Board({.areas = &facts_.areas,
                        .movers = 2,
                        .ageing = facts_.ageing,
                        .judge = facts_.judge,
                        .takeover = 0,
                        .gather = 0,
                        .rules_off = all_rules});
        draw_zone(Zone{1});
        draw_zone(Zone{2});
        if (is_rich_) describe_kinds();
    }

    /// Returns the number of new assignments.
    std::size_t play_step(int job_percent) {
        for (int i = pick(random_, 0, 24); i > 0; --i) {
            change_something(job_percent);
            while (const auto change = board_.take_change()) seek(change->worker);
        }
        count_claims();
        const std::span<const Step> assigned = board_.step();
        for (std::size_t i = 0; i < assigned.size(); ++i) {
            check_and_commit(assigned[i], assigned.subspan(i + 1));
        }
        for (const auto& [id, worker] : facts_.workers) {
            EXPECT_TRUE(worker.step || !facts_.choose(id)) << "a worker sleeps beside work";
        }
        EXPECT_TRUE(succeeds(board_.audit()));
        ++facts_.clock;
        return assigned.size();
    }

private:
    Position anywhere() {
        return {pick(random_, 0, plain::side - 1), pick(random_, -10, 10), pick(random_, 0, 3) / 3};
    }
    Kind any_kind() { return static_cast<Kind>(pick(random_, 0, 3)); }
    Kind any_variant() {
        return is_rich_ ? static_cast<Kind>(random_.below(kind_count)) : any_kind();
    }
    Owner any_owner() { return richly(40) ? static_cast<Owner>(pick(random_, 1, 2)) : Owner{}; }
    bool richly(int percent) { return is_rich_ && chance(random_, percent); }

    Filter any_filter() {
        if (richly(20)) return {.min_quality = 1};
        return richly(25) ? Filter{.max_age = 40} : Filter{};
    }

    void describe_kinds() {
        whims_.judges_supplies = true;
        facts_.kinds[Kind{1}].weight = 2;
        for (std::uint16_t kind = 4; kind < kind_count; ++kind) {
            KindInfo& info = facts_.kinds[Kind{kind}] = {
                any_kind(), {any_owner(), static_cast<std::uint8_t>(random_.below(2))}};
            if (chance(random_, 70)) info.traits.made = 10 * pick(random_, -3, 9);
            info.set_aside = chance(random_, 10);
        }
        for (const auto& [kind, info] : facts_.kinds) board_.set_kind(kind, info).value();
    }

    void move_a_job() {
        if (facts_.jobs.empty()) return;
        auto& [id, job] = any_of(random_, facts_.jobs);
        board_.move_job(id, job.at = anywhere()).value();
    }
    JobType any_type() { return static_cast<JobType>(pick(random_, 0, 2)); }

    void change_something(int job_percent) {
        const int roll = pick(random_, 1, 100);
        if (chance(random_, job_percent)) return post_job();
        if (now_and_then(3)) return change_a_rule();
        if (richly(4)) return move_a_job();
        if (roll <= 8) return hire();
        if (roll <= 24) return add_stack();
        if (roll <= 27) return add_site();
        if (roll <= 29) return move_a_wall();
        if (roll <= 32 && !facts_.jobs.empty()) {
            const JobId id = any_of(random_, facts_.jobs).first;
            board_.cancel(id).value();
            facts_.jobs.erase(id);
        } else if (roll <= 36 && !facts_.stacks.empty()) {
            const StackId id = any_of(random_, facts_.stacks).first;
            board_.remove_stack(id).value();
            facts_.stacks.erase(id);
        } else if (!facts_.workers.empty()) {
            advance(any_of(random_, facts_.workers).first, roll <= 42);
        }
    }

    bool now_and_then(int percent) { return !is_plain_ && chance(random_, percent); }

    void draw_zone(Zone zone) {
        const Position corner = anywhere();
        const Box& box =
            facts_.zones[zone] = {corner - Position{15, 8, 1}, corner + Position{15, 8, 1}};
        board_.set_zone(zone, {&box, 1}).value();
    }

    void change_a_rule() {
        if (chance(random_, 30)) return draw_zone(static_cast<Zone>(pick(random_, 1, 2)));
        if (chance(random_, 70) && !facts_.stacks.empty()) {
            auto& [id, stack] = any_of(random_, facts_.stacks);
            stack.forbidden = !stack.forbidden;
            return board_
                .set_stack(id, {stack.at, stack.kind, board_.holding(id).quantity, stack.site,
                                stack.forbidden})
                .value();
        }
        if (!has_preferences_) return;
        const JobType type = chance(random_, 30) ? JobType::haul : any_type();
        Preference& preference = facts_.preferences[type] = {static_cast<Prefer>(random_.below(2))};
        if (chance(random_, 50)) preference.centre = anywhere();
        board_.set_preference(type, preference).value();
    }

    void hire() {
        const WorkerId id{random_.below(30)};
        if (facts_.workers.contains(id)) board_.remove_worker(id).value();
        plain::Worker& worker = facts_.workers[id] = {
            .carry = pick(random_, 1, 5), .mover = static_cast<Mover>(pick(random_, 0, 1))};
        for (int i = 0; i < 3; ++i) {
            const JobType type = chance(random_, 30) ? JobType::haul : any_type();
            if (std::ranges::count(worker.does, type) == 0) worker.does.push_back(type);
        }
        if (one_order_) std::ranges::sort(worker.does);
        for (std::uint16_t rank = 0; worker.ranks.size() < worker.does.size();) {
            worker.ranks.push_back(!has_preferences_ && now_and_then(40) ? rank : ++rank);
            worker.skills.push_back(now_and_then(60) ? 2 : 0);
        }
        if (now_and_then(30)) worker.zone = static_cast<Zone>(pick(random_, 1, 2));
        if (now_and_then(30)) worker.range = pick(random_, 0, 25);
        worker.owner = any_owner();
        while (richly(40)) worker.kit.push_back({any_variant(), pick(random_, 1, 12)});
        board_
            .set_worker(id, {{},
                             worker.does,
                             worker.carry,
                             worker.mover,
                             worker.ranks,
                             worker.skills,
                             worker.zone,
                             worker.range,
                             worker.owner,
                             worker.kit})
            .value();
        seek(id);
    }

    void seek(WorkerId id) {
        plain::Worker& worker = facts_.workers.at(id);
        worker.step.reset();
        worker.at = anywhere();
        board_.request_work(id, worker.at).value();
    }

    void post_job() {
        const JobId id{random_.next()};
        plain::Job& job =
            facts_.jobs[id] = {any_type(),          anywhere(), pick(random_, -5, 5) / 5,
                               chance(random_, 20), {},         facts_.clock};
        if (chance(random_, 40)) {
            job.needs.push_back({{static_cast<Kind>(pick(random_, 0, 1))}, pick(random_, 1, 6)});
        }
        if (chance(random_, 25)) {
            job.needs.push_back({{Kind{2}, Kind{3}},
                                 chance(random_, 70) ? pick(random_, 1, 6) : 25,
                                 !now_and_then(50)});
        }
        std::vector<Need> needs;
        needs.reserve(job.needs.size());
        for (plain::Need& need : job.needs) {
            need.filter = richly(15) ? Filter{.min_age = 30} : any_filter();
            need.oldest_first = richly(40);
            needs.push_back({need.kinds[0], need.quantity, std::span(need.kinds).subspan(1),
                             need.mix, false, need.filter, need.oldest_first});
        }
        if (now_and_then(30)) job.skill = static_cast<std::uint8_t>(pick(random_, 1, 2));
        job.owner = any_owner();
        if (richly(30)) job.excluded = WorkerId{random_.below(30)};
        board_
            .post(id, {.type = job.type,
                       .at = job.at,
                       .priority = job.priority,
                       .beside = job.beside,
                       .needs = needs,
                       .skill = job.skill,
                       .excluded = job.excluded,
                       .owner = job.owner})
            .value();
    }

    void add_stack() {
        const StackId id{random_.next()};
        const plain::Stack& stack = facts_.stacks[id] = {anywhere(), any_variant()};
        board_.set_stack(id, {stack.at, stack.kind, pick(random_, 1, 5)}).value();
    }

    void add_site() {
        const SiteId id{facts_.sites.size()};
        plain::Site& site = facts_.sites[id] = {.at = anywhere(), .priority = pick(random_, -1, 1)};
        if (chance(random_, 50)) site.accepts = {any_kind(), any_kind()};
        site.filter = any_filter();
        site.mixed = richly(40);
        site.owner = any_owner();
        board_
            .set_site(id, {site.at, site.accepts, capacity, site.priority, site.filter, site.mixed,
                           site.owner})
            .value();
    }

    void move_a_wall() {
        const int x = pick(random_, 1, 3) * 10;
        bool& wall = any_of(random_, facts_.areas.walls).at(static_cast<std::size_t>(x));
        wall = !wall;
        board_.map_changed({{x, -99, 0}, {plain::side, 99, 1}});
    }

    void advance(WorkerId id, bool interrupt) {
        std::optional<Step>& current = facts_.workers.at(id).step;
        if (!current || interrupt) {
            board_.interrupt(id).value();
            return seek(id);
        }
        const Step step = *current;
        current = board_.report(step.ticket).next;
        if (step.from_kit) {
            Units left = step.quantity;
            for (Amount& items : facts_.workers.at(id).kit) {
                const Units taken = items.kind == step.kind ? std::min(left, items.quantity) : 0;
                items.quantity -= taken;
                left -= taken;
            }
            EXPECT_EQ(left, 0);
        } else if (step.action == Action::fetch && board_.holding(step.stack).quantity == 0) {
            facts_.stacks.erase(step.stack);
        }
        if (step.action == Action::work) facts_.jobs.erase(step.job.value_or(JobId{}));
        if (step.action == Action::store) {
            const StackId stack{static_cast<std::uint64_t>(step.site) * kind_count +
                                static_cast<std::uint64_t>(step.kind)};
            facts_.stacks[stack] = {step.at, step.kind, 0, step.site};
            board_
                .set_stack(stack, {step.at, step.kind,
                                   board_.holding(stack).quantity + step.quantity, step.site})
                .value();
        }
        if (!current) seek(id);
    }

    [[nodiscard]] plain::Choice rest_of(const Step& first) const {
        std::array<Step, 64> steps;
        plain::Choice choice{.job = first.job,
                             .at = first.job ? facts_.jobs.at(*first.job).at : first.at};
        for (const Step& step : std::span(steps).first(board_.steps(first.ticket, steps))) {
            if (step.action == Action::fetch && !step.from_kit)
                choice.takes[step.stack] += step.quantity;
            if (step.action == Action::store) choice.site = step.site;
        }
        return choice;
    }

    void commit(const Step& first) {
        const plain::Choice choice = rest_of(first);
        if (choice.job) facts_.jobs.at(*choice.job).taken = true;
        for (const auto& [stack, quantity] : choice.takes) facts_.stacks.at(stack).free -= quantity;
        if (!choice.site) return;
        facts_.sites.at(*choice.site).room -= first.quantity;
        facts_.sites.at(*choice.site).kind = facts_.base_of(first.kind);
    }

    /// Works out what is free from the assignments that are under way.
    void count_claims() {
        for (auto& [id, job] : facts_.jobs) job.taken = false;
        for (auto& [id, site] : facts_.sites) {
            std::tie(site.room, site.kind) = std::pair(capacity, std::nullopt);
        }
        for (auto& [id, stack] : facts_.stacks) {
            stack.free = board_.holding(id).quantity;
            if (!stack.site || !facts_.accepts(facts_.sites.at(*stack.site), stack.kind)) continue;
            facts_.sites.at(*stack.site).room -= stack.free;
            facts_.sites.at(*stack.site).kind = facts_.base_of(stack.kind);
        }
        for (auto& [id, stack] : facts_.stacks) {
            if (stack.forbidden) stack.free = 0;
        }
        for (const auto& [id, worker] : facts_.workers) {
            if (worker.step) commit(*worker.step);
        }
    }

    /// No nearer worker wants the job, now or once it has lost what it wanted more.
    void expect_no_nearer_rival(const plain::Worker& winner, JobId job,
                                std::span<const Step> later) const {
        const Position at = facts_.jobs.at(job).at;
        for (const auto& [id, other] : facts_.workers) {
            if (other.step || manhattan(other.at, at) >= manhattan(winner.at, at)) continue;
            EXPECT_NE(facts_.choose(id).value_or(plain::Choice{}).job, job);
            const bool stays_idle = std::ranges::count(later, id, &Step::worker) == 0;
            const bool could = std::ranges::count(other.does, facts_.jobs.at(job).type) != 0 &&
                               facts_.supply(id, job);
            EXPECT_FALSE(stays_idle && could && facts_.jobs.at(job).needs.empty())
                << "a nearer worker is left idle";
        }
    }

    void check_and_commit(const Step& first, std::span<const Step> later) {
        plain::Worker& winner = facts_.workers.at(first.worker);
        const plain::Choice given = rest_of(first);
        EXPECT_TRUE(facts_.choose(first.worker) == given)
            << "the board and the scan choose differently";
        if (is_plain_ && one_order_ && given.job) expect_no_nearer_rival(winner, *given.job, later);
        winner.step = first;
        commit(first);
    }

    static constexpr Units capacity = 6;
    static constexpr std::uint16_t kind_count = 16;

    Random random_;
    plain::Whims whims_;
    bool is_plain_;  ///< No rank, skill, zone, range, preference or judge comes into it.
    bool is_rich_;   ///< It has variants, weights, owners, kits, shelves and jobs that move.
    /// Else it has equal ranks. With both, what one worker takes can change which type is nearer
    /// for another, who has already chosen.
    bool has_preferences_;
    bool one_order_;  ///< No two workers rank two types in opposite ways.
    plain::Facts facts_;
    Board board_;
};

TEST(Board, TheIndexedSearchEqualsAFullScan) {
    std::size_t assignments = 0;
    for (std::uint64_t seed = 0; seed < seeds(72) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        RandomGame game(seed);
        // A glut of jobs, then a dearth.
        for (int step = 0; step < 160 && !HasFailure(); ++step) {
            assignments += game.play_step(step < 30 && seed % 2 == 0 ? 60 : 12);
        }
    }
    EXPECT_GT(assignments, seeds(10'000));
}

}  // namespace
}  // namespace throng::jobs
