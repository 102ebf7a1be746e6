#include "harness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <span>

namespace throng::bench {
namespace {

double median(std::vector<double> costs) {
    std::ranges::sort(costs);
    return (costs[(costs.size() - 1) / 2] + costs[costs.size() / 2]) / 2;
}

const Figure& best_peer(const std::vector<Figure>& figures) {
    require(figures.size() > 1, "a case has a peer");
    return *std::min_element(figures.begin() + 1, figures.end(),
                             [](const Figure& a, const Figure& b) { return a.cost < b.cost; });
}

}  // namespace

std::vector<Figure> medians(int rounds, const std::vector<Contender>& contenders) {
    require(rounds > 0, "there is at least one round");
    const std::size_t count = contenders.size();
    for (const Contender& contender : contenders) contender.run();

    std::vector<std::vector<double>> costs(count);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < count; ++turn) {
            // Each round starts one further on, so that nobody is always first.
            const std::size_t index = (static_cast<std::size_t>(round) + turn) % count;
            costs[index].push_back(contenders[index].run());
        }
    }

    std::vector<Figure> figures(count);
    for (std::size_t i = 0; i < count; ++i) figures[i] = {contenders[i].name, median(costs[i])};
    return figures;
}

double ratio(const std::vector<Figure>& figures) {
    return best_peer(figures).cost / figures.front().cost;
}

void print(std::string_view title, std::string_view unit, const std::vector<Figure>& figures) {
    fmt::print("{}\n", title);
    for (const Figure& figure : figures) {
        fmt::print("  {:<44}{:>10.2f} {}\n", figure.name, figure.cost, unit);
    }
    fmt::print("\n");
    std::fflush(stdout);
}

void require(bool holds, std::string_view what) {
    if (holds) return;
    fmt::print(stderr, "bench: this check failed: {}\n", what);
    std::abort();
}

Report::Report(std::string_view benchmark, const std::vector<std::string>& cases, int argc,
               char** argv) {
    for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
        if (argument == "--json") {
            json_ = true;
        } else if (std::ranges::find(cases, argument) != cases.end()) {
            chosen_.emplace_back(argument);
        } else {
            const bool asked = argument == "--help" || argument == "-h";
            if (!asked) fmt::print(stderr, "bench: there is no case or option '{}'\n", argument);
            fmt::print(asked ? stdout : stderr,
                       "Usage: ./dev bench {} [--json] [CASE...]\nCases: {}\n", benchmark,
                       fmt::join(cases, ", "));
            std::exit(asked ? 0 : 2);  // NOLINT(concurrency-mt-unsafe): no thread has started.
        }
    }
}

bool Report::wants(std::string_view name) const {
    return chosen_.empty() || std::ranges::find(chosen_, name) != chosen_.end();
}

void Report::add(std::string name, std::string unit, const std::vector<Figure>& figures) {
    const Figure& peer = best_peer(figures);
    rows_.push_back({std::move(name), std::move(unit), figures.front().cost, peer});
}

void Report::finish() const {
    auto results = nlohmann::ordered_json::array();
    fmt::print("{:<16}{:>10}{:>10}  {:<12}{:>6}  {}\n", "case", "Throng", "peer", "unit", "ratio",
               "best peer");
    for (const Row& row : rows_) {
        const double lead = row.peer.cost / row.ours;
        fmt::print("{:<16}{:>10.2f}{:>10.2f}  {:<12}{:>6.2f}  {}\n", row.name, row.ours,
                   row.peer.cost, row.unit, lead, row.peer.name);
        results.push_back({{"case", row.name},
                           {"ours", row.ours},
                           {"peer", row.peer.cost},
                           {"peer_name", row.peer.name},
                           {"unit", row.unit},
                           {"ratio", lead}});
    }
    if (json_) fmt::print("{}\n", results.dump());
}

}  // namespace throng::bench
