// A queue as the frontier of a breadth-first search: each step pops one node and pushes four.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <list>
#include <memory>
#include <vector>

#include "queues.hpp"
#include "throng/core/fifo.hpp"

namespace throng::bench {
namespace {

/// A tile's number. With a struct, g++ 12 makes std::deque stall on a copy through the stack, and
/// that stall would be most of what is measured.
using Node = std::uint32_t;

/// A standard container under Fifo's names.
template <class Container>
class Standard {
public:
    void push(Node node) { nodes_.push_back(node); }
    Node pop() {
        const Node node = nodes_.front();
        if constexpr (requires { nodes_.pop_front(); }) {
            nodes_.pop_front();
        } else {
            nodes_.erase(nodes_.begin());
        }
        return node;
    }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    void clear() { nodes_.clear(); }

private:
    Container nodes_;
};

using Deque = Standard<std::deque<Node>>;
using List = Standard<std::list<Node>>;
using Vector = Standard<std::vector<Node>>;

constexpr int rounds = 15;
constexpr int slow_rounds = 3;
constexpr std::array<std::uint32_t, 4> sizes{1'000, 10'000, 100'000, 1'000'000};
/// The vector's search is quadratic, and is not run beyond this.
constexpr std::uint32_t vector_limit = 10'000;
constexpr std::uint32_t extra = 1'000;

/// The tiles form a tree that is numbered level by level, so step `i` must pop tile `i`.
template <class Queue>
[[gnu::noinline]] void search(Queue& frontier, std::uint32_t steps) {
    std::uint32_t wrong = 0;
    frontier.push(0);
    for (std::uint32_t step = 0; step < steps; ++step) {
        const Node node = frontier.pop();
        wrong |= node ^ step;
        frontier.push(4 * node + 1);
        frontier.push(4 * node + 2);
        frontier.push(4 * node + 3);
        frontier.push(4 * node + 4);
    }
    require(wrong == 0 && frontier.size() == 3 * steps + 1, "a search pops its tiles in order");
}

enum class Storage { fresh, reused };

/// Nanoseconds a step. A short search is repeated until the run has `total` steps.
template <class Queue>
Contender searcher(std::string name, Storage storage, std::uint32_t steps, std::uint32_t total) {
    const std::uint32_t repeats = std::max(total / steps, 1U);
    return {std::move(name), [=, kept = std::make_shared<Queue>()] {
                const double time = seconds([&] {
                    for (std::uint32_t i = 0; i < repeats; ++i) {
                        if (storage == Storage::reused) {
                            search(*kept, steps);
                            kept->clear();
                        } else {
                            Queue frontier;
                            search(frontier, steps);
                        }
                    }
                });
                return time * 1e9 / repeats / steps;
            }};
}

void print_heading(std::string_view title) {
    fmt::print("{}\n{:>10}{:>12}{:>12}{:>12}{:>12}\n", title, "n", "Throng", "std::deque",
               "std::list", "std::vector");
}

void print_row(std::uint32_t size, const std::vector<Figure>& figures) {
    fmt::print("{:>10}", size);
    for (const Figure& figure : figures) fmt::print("{:>12.2f}", figure.cost);
    if (figures.size() < 4) fmt::print("{:>12}", "not run");
    fmt::print("\n");
}

void add_search(Report& report, const std::string& name, Storage storage) {
    if (!report.wants(name)) return;
    constexpr std::uint32_t total = 2'000'000;
    std::array<std::vector<Figure>, sizes.size()> rows;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        rows[i] = medians(rounds, {searcher<Fifo<Node>>("Throng", storage, sizes[i], total),
                                   searcher<Deque>("std::deque", storage, sizes[i], total)});
    }

    print_heading(name + ": ns a step, in a search of n steps");
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        // These two run apart. Whoever allocates next would pay to tidy the list's freed nodes.
        std::vector slow{searcher<List>("std::list", storage, sizes[i], total / 10)};
        if (sizes[i] <= vector_limit) {
            slow.push_back(searcher<Vector>("std::vector", storage, sizes[i], vector_limit));
        }
        std::vector<Figure> row = rows[i];
        for (const Figure& figure : medians(slow_rounds, slow)) row.push_back(figure);
        print_row(sizes[i], row);
        row[1].name += fmt::format(", n = {}", sizes[i]);
        rows[i] = {row[0], row[1]};
    }
    fmt::print("The vector erases its front, which is quadratic: above n = {} it is too slow.\n\n",
               vector_limit);
    report.add(name, "ns/step", *std::ranges::min_element(rows, {}, ratio));
}

enum class Operation { push, pop };

/// Microseconds for a thousand more operations on a new queue of `size` nodes.
template <class Queue>
Contender prober(std::string name, Operation operation, std::uint32_t size) {
    return {std::move(name), [=] {
                Queue queue;
                for (std::uint32_t i = 0; i < size; ++i) queue.push(i);
                std::uint32_t wrong = 0;
                const double time = seconds([&] {
                    if (operation == Operation::push) {
                        for (std::uint32_t i = 0; i < extra; ++i) queue.push(size + i);
                    } else {
                        for (std::uint32_t i = 0; i < extra; ++i) wrong |= queue.pop() ^ i;
                    }
                });
                const std::size_t left = operation == Operation::push ? size + extra : size - extra;
                require(wrong == 0 && queue.size() == left, "a queue keeps its nodes in order");
                return time * 1e6;
            }};
}

void print_probes(std::string_view title, Operation operation) {
    print_heading(title);
    for (const std::uint32_t size : sizes) {
        std::vector<Figure> row = medians(rounds, {prober<Fifo<Node>>("Throng", operation, size),
                                                   prober<Deque>("std::deque", operation, size)});
        for (const Figure& figure :
             medians(slow_rounds, {prober<List>("std::list", operation, size),
                                   prober<Vector>("std::vector", operation, size)})) {
            row.push_back(figure);
        }
        print_row(size, row);
    }
    fmt::print("\n");
}

}  // namespace

void add_search_cases(Report& report) {
    add_search(report, "search_fresh", Storage::fresh);
    add_search(report, "search_reused", Storage::reused);
    if (report.wants("search_fresh")) {
        print_probes("us for 1,000 more pushes, with n queued", Operation::push);
        print_probes("us for 1,000 pops, with n queued", Operation::pop);
    }
}

}  // namespace throng::bench
