// The workers' minds and the dangers in a save. `BehaviourLibrary` saves itself.
#pragma once

#include "ai/ai_state.hpp"
#include "data/dangers.hpp"
#include "data/workers.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::colony {

void save_dangers(detail::Writer& out, const Dangers& dangers);
std::vector<ActiveDanger> load_dangers(detail::Reader& in, nav::Size map);

/// The minds end the record.
void save_minds(detail::SaveWriter& out, const AiState& ai, const detail::Frozen<Worker>& workers);
Result<> load_minds(detail::Reader& in, AiState& ai, const WorkerStore& workers, Tick now);

}  // namespace throng::colony
