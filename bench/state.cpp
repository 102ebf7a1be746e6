// `./dev bench state`: agents, transactions and reads beside Clojure's, and snapshots beside a
// copy.
#include <atomic>
#include <memory>
#include <thread>

#include "clojure_peer.hpp"
#include "harness.hpp"
#include "throng/core/random.hpp"
#include "throng/state/agent.hpp"
#include "throng/state/atom.hpp"
#include "throng/state/table.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::bench {
namespace {

using namespace state;

template <class Work>
double nanoseconds_each(std::size_t operations, Work work) {
    return 1e9 * seconds(work) / static_cast<double>(operations);
}

template <class Identities>
std::int64_t sum_of(const Identities& identities) {
    std::int64_t sum = 0;
    for (const auto& identity : identities) sum += identity.get();
    return sum;
}

double sends(Store& store, std::size_t agent_count) {
    constexpr std::size_t total = 1'000'000;
    std::vector<Agent<std::int64_t>> agents(agent_count);
    for (auto& agent : agents) agent = Agent<std::int64_t>(store, 0);
    const double time = nanoseconds_each(total, [&] {
        for (std::size_t i = 0; i < total; ++i) {
            agents[i % agent_count].send([](std::int64_t value) { return value + 1; }).value();
        }
        store.step();
    });
    require(sum_of(agents) == total, "every send is applied");
    return time;
}

double transfers(Store& store) {
    constexpr std::size_t each = 500'000;
    std::vector<Ref<std::int64_t>> accounts(1024);
    for (auto& account : accounts) account = Ref<std::int64_t>(store, 0);
    const auto transfer_at_random = [&](std::uint64_t state) {
        for (std::size_t i = 0; i < each; ++i) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            transact(accounts[state >> 40U & 1023U], accounts[state >> 52U & 1023U],
                     [](std::int64_t& from, std::int64_t& to) {
                         --from;
                         ++to;
                     })
                .value();
        }
    };
    const double time = nanoseconds_each(2 * each, [&] {
        const std::jthread other(transfer_at_random, 1);
        transfer_at_random(2);
    });
    require(sum_of(accounts) == 0, "transfers keep their total");
    return time;
}

/// Times `read`, which returns a sum of `count` reads, while another thread calls `write` once a
/// `period`, or as fast as it can.
template <class Write, class Read>
double under_a_writer(std::size_t count, Duration period, Write write, Read read) {
    alignas(64) std::atomic<bool> has_written = false;
    const std::jthread writer([&](const std::stop_token& token) {
        write();
        has_written = true;
        for (auto due = std::chrono::steady_clock::now(); !token.stop_requested(); write()) {
            due += period;
            while (period != Duration{} && std::chrono::steady_clock::now() < due) {
            }
        }
    });
    while (!has_written) std::this_thread::yield();
    return nanoseconds_each(count, [&] { require(read(count) > 0, "reads see the writes"); });
}

template <class Read>
double atom_reads(Store& store, std::size_t count, Duration period, Read read) {
    const Atom<std::int64_t> atom(store, 0);
    const auto write = [&] { atom.swap([](std::int64_t value) { return value + 1; }).value(); };
    return under_a_writer(count, period, write,
                          [&](std::size_t reads) { return read(atom, reads); });
}

double warm_reads(Store& store) {
    constexpr std::size_t a_scope = 1024;
    return atom_reads(store, 20 << 20, {}, [&](const Atom<std::int64_t>& atom, std::size_t count) {
        std::int64_t sum = 0;
        for (std::size_t done = 0; done < count; done += a_scope) {
            ReadScope read(store);
            for (std::size_t i = 0; i < a_scope; ++i) sum += read(atom);
        }
        return sum;
    });
}

constexpr std::size_t cold_count = 2'000'000;

double cold_reads(Store& store, Duration period) {
    return atom_reads(store, cold_count, period,
                      [](const Atom<std::int64_t>& atom, std::size_t count) {
                          std::int64_t sum = 0;
                          for (std::size_t i = 0; i < count; ++i) sum += atom.get();
                          return sum;
                      });
}

double shared_ptr_reads(Duration period) {
    alignas(64) std::atomic<std::shared_ptr<const std::int64_t>> shared;
    alignas(64) std::int64_t next = 0;
    const auto write = [&] { shared.store(std::make_shared<const std::int64_t>(++next)); };
    return under_a_writer(cold_count, period, write, [&](std::size_t count) {
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < count; ++i) sum += *shared.load();
        return sum;
    });
}

std::vector<Figure> snapshots(Store& store) {
    using Entity = std::array<std::int64_t, 4>;
    constexpr std::uint32_t entities = 1'000'000;
    constexpr int changes = 100;
    Random random(1);
    Table<Entity> table;
    for (std::uint32_t row = 0; row < entities; ++row) table.edit(row);
    const Atom<Snapshot<Entity>> latest(store, table.publish());
    std::vector<Entity> rows(entities);
    std::vector<Entity> copy(entities);

    // `change(row)` returns its new value, and `publish(row)` what a reader would then see.
    const auto microseconds_a_tick = [&](int ticks, auto change, auto publish) {
        return 1e6 / ticks * seconds([&] {
                   for (int tick = 0; tick < ticks; ++tick) {
                       for (int i = 1; i < changes; ++i) change(random.below(entities));
                       const std::uint32_t row = random.below(entities);
                       const std::int64_t value = change(row);
                       require(publish(row) == value, "a change is published");
                   }
               });
    };
    const auto ours = [&] {
        return microseconds_a_tick(
            200, [&](std::uint32_t row) { return ++table.edit(row)[0]; },
            [&](std::uint32_t row) {
                latest.set(table.publish()).value();
                return latest.get()[row][0];
            });
    };
    const auto full_copy = [&] {
        return microseconds_a_tick(
            20, [&](std::uint32_t row) { return ++rows[row][0]; },
            [&](std::uint32_t row) { return (copy = rows)[row][0]; });
    };
    return medians(9, {{"Throng", ours}, {"a full copy", full_copy}});
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng::bench;
    Report report("state",
                  {"send_one", "send_many", "transact", "million", "read", "read_cold",
                   "read_cold_paced", "snapshot"},
                  argc, argv);
    throng::Scheduler scheduler({.threads = 2});
    throng::state::Store store({.scheduler = &scheduler});
    ClojurePeer clojure;
    const auto record = [&](const char* name, const char* title, const char* unit,
                            const std::function<std::vector<Figure>()>& measure) {
        if (!report.wants(name)) return;
        const std::vector<Figure> figures = measure();
        print(title, unit, figures);
        report.add(name, unit, figures);
    };
    const auto beside_clojure = [&](const char* name, const char* title,
                                    const std::function<double()>& ours) {
        record(name, title, "ns", [&] {
            return medians(7, {{"Throng", ours}, {"Clojure", [&] { return clojure.run(name); }}});
        });
    };
    beside_clojure("send_one", "A send to one agent", [&] { return sends(store, 1); });
    beside_clojure("send_many", "A send to one of 10,000", [&] { return sends(store, 10'000); });
    beside_clojure("transact", "A transfer, on two threads", [&] { return transfers(store); });
    beside_clojure("read", "A read in an open scope, under a writer",
                   [&] { return warm_reads(store); });
    const auto beside_shared_ptr = [&](const char* name, const char* title,
                                       throng::Duration period) {
        record(name, title, "ns", [&] {
            return medians(
                7, {{"Throng", [&] { return cold_reads(store, period); }},
                    {"std::atomic<std::shared_ptr>", [&] { return shared_ptr_reads(period); }}});
        });
    };
    beside_shared_ptr("read_cold", "A read with its scope, under a writer", {});
    beside_shared_ptr("read_cold_paced", "The same, with a write every microsecond",
                      std::chrono::microseconds(1));
    if (report.wants("million")) {
        print("A send to each of 1,000,000 agents", "ns",
              medians(3, {{"Throng", [&] { return sends(store, 1'000'000); }}}));
    }
    record("snapshot", "Changing 100 of 1,000,000 entities, and publishing", "us",
           [&] { return snapshots(store); });
    report.finish();
}
