#include "path_lines.hpp"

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
constexpr std::int64_t least_crew_counted = 50'000;
constexpr std::int64_t first_round = 8;
constexpr std::int64_t most_ticks_owed = 60;

}  // namespace

std::int64_t PathLines::first_try(Position from, Position to) {
    return manhattan(from, to) < near_by && from.z == to.z ? short_search : 0;
}

void PathLines::join(Alarm alarm, Position from, Position to, std::optional<std::int64_t> limit) {
    lines_[!limit && manhattan(from, to) < far_away ? 0 : 1].alarms.push_back(alarm);
}

void PathLines::serve(std::int64_t crew, FunctionRef<bool(Alarm)> is_live, Search search) {
    const std::int64_t share = expansions_a_worker * std::max(crew, least_crew_counted);
    const std::int64_t budget =
        std::max(share / std::max<std::int64_t>(spread_, 1), middling_search);
    std::int64_t spare = 0;  // What the first line leaves goes to the second.
    for (Line& line : lines_) {
        const std::int64_t limit = &line == &lines_.front() ? middling_search : no_limit;
        const std::int64_t credit = budget + spare - line.debt;
        // What a search will take is not known, so each round goes by those before it.
        std::int64_t searches = 0;
        std::int64_t spent = 0;
        while (spent < credit) {
            const std::int64_t affordable = (credit - spent) * searches / (spent + 1) + 1;
            const std::span<const Alarm> round =
                line.take(std::max(std::min(affordable, 8 * searches), first_round), is_live);
            if (round.empty()) break;
            searches += std::ssize(round);
            spent += search(round, limit);
        }
        line.debt = std::clamp<std::int64_t>(spent - credit, 0, most_ticks_owed * budget);
        spare = std::max<std::int64_t>(credit - spent, 0);
    }
}

std::span<const PathLines::Alarm> PathLines::Line::take(std::int64_t most,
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

std::vector<Slot> PathLines::Line::waiting(FunctionRef<bool(Alarm)> is_live) const {
    std::vector<Slot> workers;
    for (const Alarm alarm : std::span(alarms).subspan(first)) {
        if (is_live(alarm)) workers.push_back(alarm.who);
    }
    return workers;
}

void PathLines::for_each(FunctionRef<void(Alarm)> visit) const {
    for (const Line& line : lines_) {
        std::ranges::for_each(std::span(line.alarms).subspan(line.first), visit);
    }
}

std::uint64_t PathLines::hash(FunctionRef<bool(Alarm)> is_live) const {
    detail::Hasher hasher;
    bool is_clear = true;
    for (const Line& line : lines_) {
        std::size_t waiting = 0;
        for (const Alarm alarm : std::span(line.alarms).subspan(line.first)) {
            if (is_live(alarm)) hasher.add(alarm.who, ++waiting);
        }
        hasher.add(line.debt);
        is_clear = is_clear && waiting == 0 && line.debt == 0;
    }
    return is_clear ? 0 : hasher.value();
}

void PathLines::save(detail::Writer& out, FunctionRef<bool(Alarm)> is_live) const {
    for (const Line& line : lines_) out(line.debt, line.waiting(is_live));
}

void PathLines::load(detail::Reader& in, const std::vector<bool>& used) {
    constexpr std::int64_t most_debt = std::int64_t{1} << 40;
    for (Line& line : lines_) {
        line.debt = in.get<std::int64_t>();
        in.expect(line.debt >= 0 && line.debt <= most_debt);
        for (const Slot worker : in.get<std::vector<Slot>>()) {
            if (in.expect(worker < used.size() && used[worker])) line.alarms.push_back({worker});
        }
    }
}

}  // namespace throng::colony
