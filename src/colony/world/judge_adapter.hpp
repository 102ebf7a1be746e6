// Puts the board's questions to the colony's biases and to the game's judge.
#pragma once

#include "data/ground.hpp"
#include "data/workers.hpp"

namespace throng::colony {

class JudgeAdapter final : public jobs::Judge {
public:
    JudgeAdapter(nav::Size map, const Catalog& catalog, const WorkerStore& workers,
                 const JobStore& jobs, const colony::Judge* judge, Memory* memory)
        : map_(map),
          catalog_(catalog),
          workers_(workers),
          jobs_(jobs),
          judge_(judge),
          rules_(memory) {}

    /// `worker` is a name's slot, or `no_slot` for anyone.
    void add(Slot worker, std::optional<jobs::JobType> type, const Box& where, const Bias& bias) {
        rules_.push_back(
            {worker, type, where, bias.veto, static_cast<std::uint32_t>(bias.penalty)});
    }

    [[nodiscard]] bool allows(const jobs::Candidate& candidate) const override;
    [[nodiscard]] std::uint32_t penalty(const jobs::Candidate& candidate) const override;
    [[nodiscard]] std::optional<std::uint32_t> least_penalty(const jobs::Candidate& candidate,
                                                             const Box& box) const override;
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Rule {
        Slot worker;
        std::optional<jobs::JobType> type;
        Box where;
        bool veto;
        std::uint32_t penalty;
    };

    [[nodiscard]] bool applies(const Rule& rule, const jobs::Candidate& candidate) const;
    [[nodiscard]] Candidate with_names(const jobs::Candidate& candidate) const;

    nav::Size map_;
    const Catalog& catalog_;
    const WorkerStore& workers_;
    const JobStore& jobs_;
    const colony::Judge* judge_;
    std::pmr::vector<Rule> rules_;
};

}  // namespace throng::colony
