// Puts the board's questions to the colony's biases and to the game's judge.
#pragma once

#include "data/ground.hpp"
#include "data/workers.hpp"

namespace throng::colony {

class JudgeAdapter final : public jobs::Judge {
public:
    JudgeAdapter(nav::Size map, const Catalog& catalog, const WorkerStore& workers,
                 const JobStore& jobs, const Ground& ground, const colony::Judge* judge,
                 Memory* memory)
        : map_(map),
          catalog_(catalog),
          workers_(workers),
          jobs_(jobs),
          ground_(ground),
          judge_(judge),
          rules_(memory),
          item_rules_(memory) {}

    /// `worker` is a name's slot, or `no_slot` for anyone.
    void add(Slot worker, std::optional<jobs::JobType> type, const Box& where, const Bias& bias) {
        const Rule rule{worker, type, where, bias.veto, static_cast<std::uint32_t>(bias.penalty)};
        if (bias.about == Bias::About::work) return rules_.push_back(rule);
        item_rules_.push_back({rule, bias.about, bias.kind, catalog_.kinds_for(bias.kind)});
    }
    /// Has the biases take the kinds that their tags and filters stand for now.
    void resolve_kinds() {
        for (ItemRule& rule : item_rules_) rule.kinds = catalog_.kinds_for(rule.named);
    }

    [[nodiscard]] bool allows(const jobs::Candidate& candidate) const override;
    [[nodiscard]] std::uint32_t penalty(const jobs::Candidate& candidate) const override;
    [[nodiscard]] std::optional<std::uint32_t> least_penalty(const jobs::Candidate& candidate,
                                                             const Box& box) const override;
    [[nodiscard]] bool allows_items(const jobs::ItemCandidate& candidate) const override;
    [[nodiscard]] bool allows_site(const jobs::SiteCandidate& candidate) const override;
    [[nodiscard]] jobs::SupplyRefusals supply_refusals() const override;

    [[nodiscard]] bool has_judge() const { return judge_ != nullptr; }
    /// Each of these two asks the game's judge, if there is one, about a worker at its job.
    [[nodiscard]] std::int32_t rate(Slot worker, Position from, std::int32_t usual) const;
    [[nodiscard]] std::optional<Decide> decide(Slot worker, Position from) const;

    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Rule {
        Slot worker;
        std::optional<jobs::JobType> type;
        Box where;
        bool veto;
        std::uint32_t penalty;
    };

    struct ItemRule {
        Rule rule;
        Bias::About about;
        std::string named;                   ///< A kind, a tag or a filter.
        std::pmr::vector<jobs::Kind> kinds;  ///< Sorted. Empty for all.
    };

    /// `type` is empty for what a worker takes for itself.
    [[nodiscard]] bool is_vetoed(Bias::About about, const ItemCandidate& candidate,
                                 const Worker& worker, jobs::Kind kind,
                                 std::optional<jobs::JobType> type) const;
    [[nodiscard]] ItemCandidate describe(const Worker& worker, Position from, jobs::Kind kind,
                                         Position at) const;
    [[nodiscard]] bool applies(const Rule& rule, const jobs::Candidate& candidate) const;
    [[nodiscard]] Candidate with_names(const jobs::Candidate& candidate) const;

    [[nodiscard]] Candidate at_its_job(Slot worker, Position from) const;

    nav::Size map_;
    const Catalog& catalog_;
    const WorkerStore& workers_;
    const JobStore& jobs_;
    const Ground& ground_;
    const colony::Judge* judge_;
    std::pmr::vector<Rule> rules_;
    std::pmr::vector<ItemRule> item_rules_;
};

}  // namespace throng::colony
