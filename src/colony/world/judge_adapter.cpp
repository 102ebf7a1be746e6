#include "world/judge_adapter.hpp"

namespace throng::colony {

bool JudgeAdapter::applies(const Rule& rule, const jobs::Candidate& candidate) const {
    return rule.type.value_or(candidate.type) == candidate.type &&
           rule.where.contains(candidate.at) &&
           (rule.worker == no_slot || rule.worker == workers_[slot_of(candidate.worker)].name);
}

Candidate JudgeAdapter::with_names(const jobs::Candidate& candidate) const {
    const Worker& worker = workers_[slot_of(candidate.worker)];
    Candidate named{.worker = worker.id,
                    .worker_name = workers_.names.text(worker.name),
                    .from = candidate.from,
                    .type = catalog_.name_of(candidate.type),
                    .at = candidate.at,
                    .worker_user = worker.user};
    if (!candidate.job) {
        named.kind = catalog_.name_of(Ground::kind_of(candidate.stack));
        return named;
    }
    const Slot job = jobs_.find(*candidate.job);
    named.job_name = jobs_.names.text(jobs_.terms_of(job).name);
    named.job = jobs_[job].id;
    named.job_user = jobs_[job].user;
    return named;
}

bool JudgeAdapter::allows(const jobs::Candidate& candidate) const {
    const auto vetoes = [&](const Rule& rule) { return rule.veto && applies(rule, candidate); };
    return std::ranges::none_of(rules_, vetoes) &&
           (judge_ == nullptr || judge_->allows(with_names(candidate)));
}

std::uint32_t JudgeAdapter::penalty(const jobs::Candidate& candidate) const {
    std::uint64_t sum = judge_ != nullptr ? judge_->penalty(with_names(candidate)) : 0;
    for (const Rule& rule : rules_) sum += applies(rule, candidate) ? rule.penalty : 0;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, ~std::uint32_t{0}));
}

std::optional<std::uint32_t> JudgeAdapter::least_penalty(const jobs::Candidate& candidate,
                                                         const Box& box) const {
    // The box of a search may reach off the map, where no bias does and nothing lies.
    const Box tiles = clip(box, map_);
    jobs::Candidate corner = candidate;
    corner.at = tiles.min;
    std::uint64_t sum = 0;
    for (const Rule& rule : rules_) {
        if (!rule.where.contains(tiles.max) || !applies(rule, corner)) continue;
        if (rule.veto) return std::nullopt;
        sum += rule.penalty;
    }
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(sum, ~std::uint32_t{0}));
}

ItemCandidate JudgeAdapter::describe(const Worker& worker, Position from, jobs::Kind kind,
                                     Position at) const {
    return {worker.id, worker.user, from, catalog_.name_of(kind), catalog_.public_traits(kind), at};
}

bool JudgeAdapter::is_vetoed(Bias::About about, const ItemCandidate& candidate,
                             const Worker& worker, jobs::Kind kind,
                             std::optional<jobs::JobType> type) const {
    return std::ranges::any_of(item_rules_, [&](const ItemRule& x) {
        return x.about == about && x.rule.where.contains(candidate.at) &&
               (!x.rule.type || x.rule.type == type) &&
               (x.rule.worker == no_slot || x.rule.worker == worker.name) &&
               (x.kinds.empty() || std::ranges::binary_search(x.kinds, catalog_.base_of(kind)));
    });
}

bool JudgeAdapter::allows_items(const jobs::ItemCandidate& candidate) const {
    if (judge_ == nullptr && item_rules_.empty()) return true;
    const Worker& worker = workers_[slot_of(candidate.worker)];
    ItemCandidate named = describe(worker, candidate.from, candidate.kind, candidate.at);
    std::optional<jobs::JobType> type;
    if (candidate.job) {
        const Slot job = jobs_.find(*candidate.job);
        type = jobs_.terms_of(job).type;
        named.job = jobs_[job].id;
        named.job_user = jobs_[job].user;
        named.type = catalog_.name_of(*type);
    }
    return !is_vetoed(Bias::About::items, named, worker, candidate.kind, type) &&
           (judge_ == nullptr || judge_->allows_items(named));
}

bool JudgeAdapter::allows_site(const jobs::SiteCandidate& candidate) const {
    if (judge_ == nullptr && item_rules_.empty()) return true;
    const Worker& worker = workers_[slot_of(candidate.worker)];
    ItemCandidate named = describe(worker, candidate.from, candidate.kind, candidate.at);
    if (const Slot stockpile = ground_.stockpile_at(candidate.at); stockpile != no_slot) {
        named.stockpile = ground_.stockpiles[stockpile].id;
        named.stockpile_user = ground_.stockpiles[stockpile].user;
    }
    return !is_vetoed(Bias::About::stockpiles, named, worker, candidate.kind,
                      jobs::JobType::haul) &&
           (judge_ == nullptr || judge_->allows_stockpile(named));
}

jobs::SupplyRefusals JudgeAdapter::supply_refusals() const {
    const auto names_a_worker = [](const ItemRule& x) { return x.rule.worker != no_slot; };
    if (judge_ != nullptr || std::ranges::any_of(item_rules_, names_a_worker))
        return jobs::SupplyRefusals::any;
    return item_rules_.empty() ? jobs::SupplyRefusals::none : jobs::SupplyRefusals::alike;
}

Candidate JudgeAdapter::at_its_job(Slot worker, Position from) const {
    const Slot job = workers_[worker].job;
    return with_names({.worker = workers_.board_id(worker),
                       .from = from,
                       .type = jobs_.terms_of(job).type,
                       .at = jobs_[job].at,
                       .job = jobs_.board_id(job)});
}

std::int32_t JudgeAdapter::rate(Slot worker, Position from, std::int32_t usual) const {
    return judge_ != nullptr ? judge_->rate(at_its_job(worker, from), usual) : usual;
}

std::optional<Decide> JudgeAdapter::decide(Slot worker, Position from) const {
    return judge_ != nullptr ? judge_->decide(at_its_job(worker, from)) : std::nullopt;
}

std::uint64_t JudgeAdapter::hash() const {
    detail::Hasher hasher;
    const auto add = [&](const Rule& rule) {
        hasher.add(rule.worker, rule.type.has_value(), rule.type.value_or(jobs::JobType{}));
        hasher.add(rule.where.min, rule.where.max, rule.veto, rule.penalty);
    };
    std::ranges::for_each(rules_, add);
    for (const ItemRule& item_rule : item_rules_) {
        add(item_rule.rule);
        hasher.add(item_rule.about).add_all(item_rule.kinds);
    }
    return hasher.value();
}

}  // namespace throng::colony
