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

std::uint64_t JudgeAdapter::hash() const {
    detail::Hasher hasher;
    for (const auto& [worker, type, where, veto, penalty] : rules_) {
        hasher.add(worker, type.has_value(), type.value_or(jobs::JobType{}));
        hasher.add(where.min, where.max, veto, penalty);
    }
    return hasher.value();
}

}  // namespace throng::colony
