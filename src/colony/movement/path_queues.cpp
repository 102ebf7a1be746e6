#include "movement/path_queues.hpp"

#include "throng/core/detail/archive.hpp"
#include "throng/core/detail/hasher.hpp"

namespace throng::colony {
namespace {

constexpr std::int64_t short_search = 128;
constexpr std::int64_t middling_search = 1024;
constexpr std::int64_t near_by = 150;   ///< In tiles: too far for a short search.
constexpr std::int64_t far_away = 400;  ///< Likewise for a middling one.

/// A line has this many expansions for each worker in every `spread` ticks.
constexpr std::int64_t expansions_a_worker = 80;
constexpr std::int64_t least_workers_counted = 50'000;
constexpr std::int64_t first_round = 8;
constexpr std::int64_t most_ticks_owed = 60;

}  // namespace

std::int64_t PathQueues::first_try(Position from, Position to) {
    return manhattan(from, to) < near_by && from.z == to.z ? short_search : 0;
}

void PathQueues::join(Alarm alarm, Position from, Position to, std::optional<std::int64_t> limit) {
    queues_[!limit && manhattan(from, to) < far_away ? 0 : 1].alarms.push_back(alarm);
}

void PathQueues::serve(std::int64_t workers, FunctionRef<bool(Alarm)> is_live, Search search) {
    const std::int64_t share = expansions_a_worker * std::max(workers, least_workers_counted);
    const std::int64_t budget =
        std::max(share / std::max<std::int64_t>(spread_, 1), middling_search);
    std::int64_t spare = 0;  // What the first line leaves goes to the second.
    for (Queue& queue : queues_) {
        const std::int64_t limit = &queue == &queues_.front() ? middling_search : no_limit;
        const std::int64_t credit = budget + spare - queue.debt;
        // What a search will take is not known, so each round goes by those before it.
        std::int64_t searches = 0;
        std::int64_t spent = 0;
        while (spent < credit) {
            const std::int64_t affordable = (credit - spent) * searches / (spent + 1) + 1;
            const std::span<const Alarm> round =
                queue.take(std::max(std::min(affordable, 8 * searches), first_round), is_live);
            if (round.empty()) break;
            searches += std::ssize(round);
            spent += search(round, limit);
        }
        queue.debt = std::clamp<std::int64_t>(spent - credit, 0, most_ticks_owed * budget);
        spare = std::max<std::int64_t>(credit - spent, 0);
    }
}

std::span<const PathQueues::Alarm> PathQueues::Queue::take(std::int64_t most,
                                                           FunctionRef<bool(Alarm)> is_live) {
    if (first > alarms.size() / 2) {
        alarms.erase(alarms.begin(), alarms.begin() + static_cast<std::ptrdiff_t>(first));
        first = 0;
    }
    const std::size_t begin = first;
    std::size_t end = begin;
    for (; first < alarms.size() && std::cmp_less(end - begin, most); ++first) {
        if (is_live(alarms[first])) alarms[end++] = alarms[first];
    }
    return std::span(alarms).subspan(begin, end - begin);
}

std::vector<Slot> PathQueues::Queue::waiting(FunctionRef<bool(Alarm)> is_live) const {
    std::vector<Slot> workers;
    for (const Alarm alarm : std::span(alarms).subspan(first)) {
        if (is_live(alarm)) workers.push_back(alarm.who);
    }
    return workers;
}

void PathQueues::for_each(FunctionRef<void(Alarm)> visit) const {
    for (const Queue& queue : queues_) {
        std::ranges::for_each(std::span(queue.alarms).subspan(queue.first), visit);
    }
}

std::uint64_t PathQueues::hash(FunctionRef<bool(Alarm)> is_live) const {
    detail::Hasher hasher;
    bool is_clear = true;
    for (const Queue& queue : queues_) {
        std::size_t waiting = 0;
        for (const Alarm alarm : std::span(queue.alarms).subspan(queue.first)) {
            if (is_live(alarm)) hasher.add(alarm.who, ++waiting);
        }
        hasher.add(queue.debt);
        is_clear = is_clear && waiting == 0 && queue.debt == 0;
    }
    return is_clear ? 0 : hasher.value();
}

void PathQueues::save(detail::Writer& out, FunctionRef<bool(Alarm)> is_live) const {
    for (const Queue& queue : queues_) out(queue.debt, queue.waiting(is_live));
}

void PathQueues::load(detail::Reader& in, const std::vector<bool>& used) {
    constexpr std::int64_t most_debt = std::int64_t{1} << 40;
    for (Queue& queue : queues_) {
        queue.debt = in.get<std::int64_t>();
        in.expect(queue.debt >= 0 && queue.debt <= most_debt);
        for (const Slot worker : in.get<std::vector<Slot>>()) {
            if (in.expect(worker < used.size() && used[worker])) queue.alarms.push_back({worker});
        }
    }
}

}  // namespace throng::colony
