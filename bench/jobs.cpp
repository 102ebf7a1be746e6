// `./dev bench jobs`: the job board, on one thread but for `assign_parallel`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness.hpp"
#include "jobs_peers.hpp"
#include "throng/core/random.hpp"
#include "throng/jobs/board.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::bench {
namespace {

using namespace jobs;

constexpr std::uint32_t side = 4096;
constexpr std::uint32_t types = 30;
constexpr std::size_t many_jobs = 1'000'000;
constexpr std::size_t crew = 10'000;
constexpr std::size_t crowd = 100'000;

Position anywhere(Random& random) {
    return {static_cast<int>(random.below(side)), static_cast<int>(random.below(side))};
}

JobType type_of(std::size_t number) {
    return static_cast<JobType>(number % types);
}

std::array<JobType, 3> profession_of(std::size_t worker) {
    return {type_of(worker), type_of(worker + 7), type_of(worker + 13)};
}

void hire(Board& board, std::size_t workers) {
    for (std::size_t i = 0; i < workers; ++i) {
        board.set_worker(WorkerId{i}, {.does = profession_of(i)}).value();
    }
}

/// Milliseconds for `workers` to ask and be assigned. Then they give their jobs back.
template <class Place>
double assign_all(Board& board, std::size_t workers, Place place) {
    const double time = seconds([&] {
        for (std::size_t i = 0; i < workers; ++i) board.request_work(WorkerId{i}, place()).value();
        require(board.step().size() == workers, "every worker gets a job");
    });
    for (std::size_t i = 0; i < workers; ++i) board.interrupt(WorkerId{i}).value();
    board.step();
    return 1e3 * time;
}

void record(Report& report, const char* name, const char* title, const char* unit,
            const std::vector<Figure>& figures) {
    print(title, unit, figures);
    report.add(name, unit, figures);
}

void compare_assigning(Report& report, const char* name, Executor* executor) {
    Random random(1);
    Board board({.executor = executor});
    FlatLists lists;
    hire(board, crew);
    for (std::size_t i = 0; i < many_jobs; ++i) {
        const Position at = anywhere(random);
        board.post(JobId{i}, {.type = type_of(i), .at = at}).value();
        lists.post(type_of(i), {JobId{i}, at});
    }
    const auto scattered = [&] {
        return assign_all(board, crew, [&] { return anywhere(random); });
    };
    const auto scan = [&] {
        std::vector<FlatLists::Entry> taken(crew);
        const double time = seconds([&] {
            for (std::size_t i = 0; i < crew; ++i)
                taken[i] = lists.take(profession_of(i), anywhere(random));
        });
        for (std::size_t i = 0; i < crew; ++i) lists.post(type_of(i), taken[i]);
        return 1e3 * time;
    };
    if (report.wants(name)) {
        record(report, name,
               executor == nullptr ? "10,000 workers over 1,000,000 jobs of 30 types"
                                   : "The same, with Throng on every core",
               "ms", medians(9, {{"Throng", scattered}, {"flat lists by type", scan}}));
    }
    if (!report.wants("one_tile") || executor != nullptr) return;
    const auto stacked = [&] {
        return assign_all(board, crew, [] { return Position{2000, 2000}; });
    };
    record(report, "one_tile", "The same workers, all on one tile", "ms",
           medians(9, {{"Throng", stacked}, {"the workers scattered", scattered}}));
}

/// Everything left of x = 0 is an island.
struct Shores final : Areas {
    [[nodiscard]] Area area_at(Position at, Mover /*mover*/) const override {
        return at.x < 0 ? Area{2} : Area{1};
    }
};

/// In each tick a tenth of the workers finish, and as many new jobs come.
class SteadyWork {
public:
    explicit SteadyWork(std::size_t blocked) {
        hire(board_, crew);
        for (std::size_t i = 0; i < blocked; ++i) post_blocked(i);
        for (std::size_t i = 0; i < 10 * crew; ++i) post(type_of(i));
        for (std::size_t i = 0; i < crew; ++i)
            board_.request_work(WorkerId{i}, anywhere(random_)).value();
    }

    /// Microseconds a tick.
    double run() {
        constexpr int ticks = 200;
        return 1e6 / ticks * seconds([&] {
                   for (int i = 0; i < ticks; ++i) tick();
               });
    }

private:
    void post(JobType type) {
        board_.post(JobId{posted_++}, {.type = type, .at = anywhere(random_)}).value();
    }

    /// They lack an input, wait for another job, lie on the island or are held, in equal shares.
    void post_blocked(std::size_t number) {
        static constexpr std::array needs{Need{}};
        static constexpr std::array leaders{JobId{~std::uint64_t{0}}};
        Random random(number);
        const JobId id{number | std::uint64_t{1} << 40U};
        Job job{.type = type_of(number / 4), .at = anywhere(random)};
        if (number % 4 == 0) job.needs = needs;
        if (number % 4 == 1) job.after = leaders;
        if (number % 4 == 2) job.at.x -= side;
        board_.post(id, job).value();
        if (number % 4 == 3) board_.hold(id, true).value();
    }

    void tick() {
        for (const Step& step : board_.step()) steps_[static_cast<std::size_t>(step.worker)] = step;
        for (std::size_t i = turn_++ % 10; i < crew; i += 10) {
            require(board_.report(steps_[i].ticket).accepted, "every worker has a job");
            board_.request_work(WorkerId{i}, steps_[i].at).value();
            post(type_of(i));
        }
    }

    Random random_{1};
    Shores shores_;
    Board board_{{.areas = &shores_}};
    std::vector<Step> steps_ = std::vector<Step>(crew);
    std::uint64_t posted_ = 0;
    std::size_t turn_ = 0;
};

void compare_blocked(Report& report) {
    SteadyWork with(many_jobs);
    SteadyWork without(0);
    record(report, "blocked", "A tick with 1,000,000 blocked jobs", "us",
           medians(15, {{"Throng", [&] { return with.run(); }},
                        {"the tick without them", [&] { return without.run(); }}}));
}

/// Distances are summed over ten fields.
void compare_matching(Report& report) {
    constexpr std::size_t size = 500;
    constexpr int fields = 10;
    std::vector<Figure> totals{{"Throng"}, {"the optimum"}};
    double nearest_first = 0;
    double time = 0;
    Random random(1);
    for (int field = 0; field < fields; ++field) {
        std::vector<Position> workers(size);
        std::vector<Position> places(size);
        std::ranges::generate(workers, [&] { return anywhere(random); });
        std::ranges::generate(places, [&] { return anywhere(random); });
        const auto walking = [&](Matching matching, double& spent) {
            Board board({.matching = matching});
            for (std::size_t i = 0; i < size; ++i) {
                board.set_worker(WorkerId{i}, {.does = std::array{JobType{}}}).value();
                board.request_work(WorkerId{i}, workers[i]).value();
                board.post(JobId{i}, {.at = places[i]}).value();
            }
            std::span<const Step> steps;
            spent += seconds([&] { steps = board.step(); });
            require(steps.size() == size, "every worker gets a job");
            std::int64_t total = 0;
            for (const Step& s : steps)
                total += manhattan(workers[static_cast<std::size_t>(s.worker)], s.at);
            return static_cast<double>(total);
        };
        double unused = 0;
        const double ours = walking(Matching::least_walking, time);
        const auto least = static_cast<double>(least_total_distance(workers, places));
        require(least <= ours, "nothing beats the optimum");
        totals[0].cost += ours / fields;
        totals[1].cost += least / fields;
        nearest_first += walking(Matching::nearest_first, unused) / fields;
    }
    record(report, "matching", "Total distance for 500 workers and 500 jobs", "tiles", totals);
    fmt::print("  (with least_walking, in {:.2f} ms; the default, nearest_first, gives {:.0f})\n",
               1e3 * time / fields, nearest_first);
}

/// Each round, `arrive` gives exactly one worker something to do. Microseconds for that.
class OneArrival {
public:
    OneArrival(std::size_t workers, std::size_t waiting_jobs)
        : has_waiting_jobs_(waiting_jobs > 0) {
        for (std::size_t i = 0; i < workers; ++i) {
            board_.set_worker(WorkerId{i}, {.does = std::array{JobType{}}}).value();
            board_.request_work(WorkerId{i}, anywhere(random_)).value();
        }
        while (posted_ < waiting_jobs) post();
        board_.step();
    }

    double run() {
        constexpr int rounds = 2000;
        return 1e6 / rounds * seconds([&] {
                   for (int i = 0; i < rounds; ++i) arrive();
               });
    }

private:
    void post() {
        static constexpr std::array needs{Need{}};
        const Job job{.at = anywhere(random_),
                      .needs = std::span(needs).first(has_waiting_jobs_ ? 1 : 0)};
        board_.post(JobId{posted_++}, job).value();
    }

    void arrive() {
        if (has_waiting_jobs_) board_.set_stack(StackId{}, {anywhere(random_)}).value();
        post();
        const std::span<const Step> steps = board_.step();
        require(steps.size() == 1, "one worker sets out");
        Step step = steps.front();
        while (const std::optional<Step> next = board_.report(step.ticket).next) step = *next;
        board_.request_work(step.worker, step.at).value();
    }

    Random random_{1};
    Board board_;
    bool has_waiting_jobs_;
    std::uint64_t posted_ = 0;
};

void compare_arrivals(Report& report, const char* name, const char* title, OneArrival large,
                      const char* peer, OneArrival small) {
    record(
        report, name, title, "us",
        medians(9, {{"Throng", [&] { return large.run(); }}, {peer, [&] { return small.run(); }}}));
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng::bench;
    Report report(
        "jobs",
        {"assign", "one_tile", "assign_parallel", "blocked", "matching", "one_job", "one_item"},
        argc, argv);
    if (report.wants("assign") || report.wants("one_tile")) {
        compare_assigning(report, "assign", nullptr);
    }
    if (report.wants("assign_parallel")) {
        throng::Scheduler scheduler;
        compare_assigning(report, "assign_parallel", &scheduler);
    }
    if (report.wants("blocked")) compare_blocked(report);
    if (report.wants("matching")) compare_matching(report);
    if (report.wants("one_job")) {
        compare_arrivals(report, "one_job", "One job for 100,000 idle workers", {crowd, 0},
                         "100 idle workers", {100, 0});
    }
    if (report.wants("one_item")) {
        compare_arrivals(report, "one_item", "One item for 100,000 waiting jobs", {100, crowd},
                         "100 waiting jobs", {100, 100});
    }
    report.finish();
}
