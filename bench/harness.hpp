// What the C++ benchmarks share: interleaved medians, the table, and `--json`.
//
//     int main(int argc, char** argv) {
//         bench::Report report("sorting", {"shuffled", "reversed"}, argc, argv);
//         if (report.wants("shuffled")) {
//             report.add("shuffled", "s", bench::medians(9, {
//                 {"Throng", [] { return bench::seconds(our_sort); }},
//                 {"std::sort", [] { return bench::seconds(their_sort); }}}));
//         }
//         report.finish();
//     }
//
// Every figure is a cost: less is better.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::bench {

struct Contender {
    std::string name;
    std::function<double()> run;  ///< Does the work once, checks it, and returns its cost.
};

struct Figure {
    std::string name;
    double cost = 0;
};

/// Each contender's median over `rounds` runs, in the order given. They take turns, so that a slow
/// spell of the machine falls on all, and a first round that warms them up does not count.
std::vector<Figure> medians(int rounds, const std::vector<Contender>& contenders);

/// Throng's figure is the first. This is the least cost among the others, divided by it.
double ratio(const std::vector<Figure>& figures);

/// Lists figures under a title, one a line.
void print(std::string_view title, std::string_view unit, const std::vector<Figure>& figures);

/// Aborts unless `holds`: a wrong answer has no speed.
void require(bool holds, std::string_view what);

template <class Work>
double seconds(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Report {
public:
    /// Reads the command line, `[--json] [CASE...]`. On anything else, exits with the usage.
    Report(std::string_view benchmark, const std::vector<std::string>& cases, int argc,
           char** argv);

    /// True if the command line names this case, or none.
    [[nodiscard]] bool wants(std::string_view name) const;

    /// Records a case. Throng's figure comes first, and the best of the others is its peer.
    void add(std::string name, std::string unit, const std::vector<Figure>& figures);

    /// Prints the table of cases and then, with `--json`, the same on one line.
    void finish() const;

private:
    struct Row {
        std::string name;
        std::string unit;
        double ours = 0;
        Figure peer;
    };

    bool json_ = false;
    std::vector<std::string> chosen_;
    std::vector<Row> rows_;
};

}  // namespace throng::bench
