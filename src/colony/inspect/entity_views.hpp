// All about one worker, job, stack, stockpile or kind of item.
#pragma once

#include "inspect/explain.hpp"

namespace throng::colony {

/// Returns where a worker looks, as `WorkerView::facing`.
Position facing_of(const Worker& worker, const Walker& walker);

/// `ai` may be null.
WorkerView view_worker(const ColonyState& state, const AiState* ai, Slot slot);
JobView view_job(const ColonyState& state, const Explainer& explainer, Slot slot);
StackView view_stack(const ColonyState& state, const Stack& stack);
StockpileView view_stockpile(const Catalog& catalog, const Ground& ground, const jobs::Board& board,
                             Slot slot);
Result<StockCount> count_stock(const Catalog& catalog, const Ground& ground, std::string_view name,
                               std::optional<std::string_view> owner, Tick now);

}  // namespace throng::colony
