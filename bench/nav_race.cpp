#include "nav_race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "nav_subject.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

using nav_race::Subject;
using nav_race::Trip;

struct Rivals {
    explicit Rivals(const io::Map& map) {
        nav_race::Map plain{map.size.width, map.size.height, {}};
        for (const nav::Tile tile : map.tiles) plain.percents.push_back(tile.percent());
        current = nav_race::make_current(plain);
        release = nav_race::make_release(plain);
    }

    /// Returns the microseconds that each takes for one of the `count` things that `work` does.
    template <class Work>
    [[nodiscard]] std::vector<Figure> time(std::size_t count, Work work) const {
        const auto timed = [&](Subject& subject) {
            return 1e6 * seconds([&] { work(subject); }) / static_cast<double>(count);
        };
        return medians(7, {{"Throng", [&] { return timed(*current); }},
                           {"the release", [&] { return timed(*release); }}});
    }

    std::unique_ptr<Subject> current;
    std::unique_ptr<Subject> release;
};

/// Collects the figures of each map.
class Summary {
public:
    explicit Summary(std::string name) : name_(std::move(name)) {}

    void add(const std::string& map, const std::vector<Figure>& figures,
             const std::string& remark) {
        fmt::print("{}, {}: {:.1f} us, {:.2f} times the release{}\n", name_, map, figures[0].cost,
                   ratio(figures), remark);
        maps_.emplace_back(map, figures);
    }

    void finish(Report& report) const {
        std::vector<Figure> means{{"Throng", 1}, {"the release", 1}};
        for (const auto& [map, figures] : maps_) {
            for (std::size_t i = 0; i < means.size(); ++i)
                means[i].cost *= std::pow(figures[i].cost, 1.0 / static_cast<double>(maps_.size()));
        }
        const auto& [worst, figures] =
            *std::ranges::min_element(maps_, {}, [](const auto& map) { return ratio(map.second); });
        fmt::print("{}: {:.2f} times as a geometric mean, and {:.2f} at worst, on {}\n", name_,
                   ratio(means), ratio(figures), worst);
        report.add(name_, "us", means);
        report.add(name_ + "/worst", "us", figures);
    }

private:
    std::string name_;
    std::vector<std::pair<std::string, std::vector<Figure>>> maps_;
};

/// Returns how much longer than the release's exact paths they are, in percent: on average and at
/// most.
std::pair<double, double> excess_of(const Rivals& rivals, std::span<const Trip> trips,
                                    bool is_fast) {
    double sum = 0;
    double most = 0;
    for (const Trip trip : trips) {
        const double shortest = rivals.release->find(trip, false);
        const double length = rivals.current->find(trip, is_fast);
        require(is_fast ? length > shortest - 1e-6 : std::abs(length - shortest) < 1e-6,
                "Throng's length is right");
        const double excess = shortest > 0 ? 100 * (length / shortest - 1) : 0;
        sum += excess;
        most = std::max(most, excess);
    }
    return {sum / static_cast<double>(trips.size()), most};
}

}  // namespace

std::vector<Course> load_colony_courses(const std::string& trips) {
    std::vector<Course> courses;
    for (const auto& entry : std::filesystem::directory_iterator(THRONG_SOURCE_DIR "/build/maps")) {
        std::filesystem::path file = entry.path();
        if (file.extension() != ".txt") continue;
        Course course{file.stem().string(), io::read_map(file).value(), {}};
        std::ifstream in(file.replace_extension(trips));
        for (nav::PathQuery q; in >> q.from.x >> q.from.y >> q.to.x >> q.to.y;)
            course.queries.push_back(q);
        require(!course.queries.empty(), "each map has trips");
        courses.push_back(std::move(course));
    }
    std::ranges::sort(courses, {}, &Course::name);
    return courses;
}

void race_paths(const std::string& name, std::span<const Course> courses, Report& report) {
    for (const bool is_fast : {false, true}) {
        Summary summary(name + (is_fast ? "_fast" : "_exact"));
        double mean_excess = 0;
        std::pair<double, std::string> worst_excess;
        for (const Course& course : courses) {
            const Rivals rivals(course.map);
            std::vector<Trip> trips;
            trips.reserve(course.queries.size());
            for (const nav::PathQuery& q : course.queries)
                trips.push_back({q.from.x, q.from.y, q.to.x, q.to.y});
            const auto [mean, most] = excess_of(rivals, trips, is_fast);
            mean_excess += mean / static_cast<double>(courses.size());
            worst_excess = std::max(worst_excess, {mean, course.name});
            const auto find_all = [&](Subject& subject) {
                for (const Trip trip : trips) subject.find(trip, is_fast);
            };
            summary.add(
                course.name, rivals.time(trips.size(), find_all),
                is_fast ? fmt::format("; {:.2f}% longer, and one path {:.1f}%", mean, most) : "");
        }
        summary.finish(report);
        if (is_fast)
            fmt::print("  (its paths are {:.2f}% longer on average, and {:.2f}% on {})\n",
                       mean_excess, worst_excess.first, worst_excess.second);
    }
}

void race_edits(const std::string& name, std::span<const Course> courses, Report& report) {
    constexpr std::size_t places = 1000;
    Summary summary(name + "_edit");
    for (const Course& course : courses) {
        const Rivals rivals(course.map);
        const nav::Size size = course.map.size;
        const double bytes =
            static_cast<double>(rivals.current->bytes()) / static_cast<double>(size.tiles());
        const auto flip_and_restore = [&](Subject& subject) {
            Random random(1);
            for (std::size_t i = 0; i < places; ++i) {
                const Position p =
                    size.position_of(random.below(static_cast<std::uint32_t>(size.tiles())));
                subject.flip(p.x, p.y);
                subject.flip(p.x, p.y);
            }
        };
        summary.add(course.name, rivals.time(2 * places, flip_and_restore),
                    fmt::format("; {:.2f} bytes a tile", bytes));
    }
    summary.finish(report);
}

}  // namespace throng::bench
