#include "model/trade.hpp"

#include <algorithm>

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

Result<> check_trades(const Worker& worker) {
    for (auto type = worker.does.begin(); type != worker.does.end(); ++type) {
        if (std::find(worker.does.begin(), type, *type) != type) {
            return detail::invalid("does", "'does' names a job type twice");
        }
    }
    for (const auto& [field, size] :
         {std::pair("ranks", worker.ranks.size()), std::pair("skills", worker.skills.size())}) {
        if (size == 0 || size == worker.does.size()) continue;
        return detail::invalid(field, detail::in_quotes(field) + " has " + std::to_string(size) +
                                          " entries, but 'does' has " +
                                          std::to_string(worker.does.size()));
    }
    return {};
}

void list_trades(const Worker& worker, std::pmr::vector<Trade>& trades) {
    trades.clear();
    for (std::size_t i = 0; i < worker.does.size(); ++i) {
        const Trade trade{worker.does[i],
                          worker.ranks.empty() ? static_cast<std::uint16_t>(i) : worker.ranks[i],
                          worker.skills.empty() ? std::uint8_t{0} : worker.skills[i],
                          worker.range.value_or(Trade::any_range)};
        trades.insert(std::ranges::upper_bound(trades, trade.rank, {}, &Trade::rank), trade);
    }
}

}  // namespace throng::jobs
