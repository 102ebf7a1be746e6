#include "orders.hpp"

#include <utility>

namespace throng::view {
namespace {

class OrderTranslator {
public:
    using Commands = std::vector<colony::Command>;

    OrderTranslator(const colony::Colony& colony, const ForcedJobs& forced)
        : colony_(colony), forced_(forced) {}

    Result<Commands> operator()(const colony::Command& command) const { return Commands{command}; }

    Result<Commands> operator()(const Assign& order) const {
        const Result<colony::TileView> tile = colony_.tile(order.at);
        if (!tile) return tile.error();
        if (!tile->jobs.empty()) {
            const colony::JobId job = tile->jobs.front();
            if (colony_.job(job)->forced_on == order.worker) return Commands{colony::Force{job}};
            return Commands{colony::Force{job, order.worker}};
        }
        for (const colony::StackId id : tile->stacks) {
            const colony::StackView stack = colony_.stack(id).value();
            if (!stack.forbidden) return Commands{colony::Use{order.worker, {{stack.kind}}}};
        }
        return nothing(tile->stacks.empty()
                           ? "there is no job to do and no item to use at " + to_string(order.at)
                           : "the items at " + to_string(order.at) + " are forbidden");
    }

    Result<Commands> operator()(const Release& order) const {
        Commands commands;
        for (const colony::JobView& job : forced_.of(order.worker, colony_))
            commands.emplace_back(colony::Force{job.id});
        if (commands.empty()) return nothing("no job is forced on this worker");
        return commands;
    }

    /// `Retrain` replaces skills, zone and range too, so they are given again.
    Result<Commands> operator()(const Favour& order) const {
        const Result<colony::WorkerView> worker = colony_.worker(order.worker);
        if (!worker) return worker.error();
        if (order.type.empty() && worker->does.size() < 2)
            return nothing("this worker does no other type of work");
        colony::Retrain retrain{.worker = order.worker,
                                .does = {order.type.empty() ? worker->does.back() : order.type},
                                .ranks = {0},
                                .skills = worker->skills,
                                .zone = worker->zone,
                                .range = worker->range};
        std::optional<std::size_t> last_rank;
        for (std::size_t i = 0; i < worker->does.size(); ++i) {
            if (worker->does[i] == retrain.does.front()) continue;
            const std::size_t rank = worker->ranks.empty() ? i : worker->ranks[i];
            const bool is_lower = std::exchange(last_rank, rank) != rank;
            retrain.does.push_back(worker->does[i]);
            retrain.ranks.push_back(static_cast<std::uint16_t>(retrain.ranks.back() + is_lower));
        }
        return Commands{retrain};
    }

private:
    static Error nothing(const std::string& why) { return {ErrorCode::not_found, why}; }

    const colony::Colony& colony_;
    const ForcedJobs& forced_;
};

}  // namespace

Result<std::vector<colony::Command>> commands_for(const Order& order, const colony::Colony& colony,
                                                  const ForcedJobs& forced) {
    return std::visit(OrderTranslator(colony, forced), order.what);
}

}  // namespace throng::view
