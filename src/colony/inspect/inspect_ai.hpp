// The minds' part in explanations, the report, the hash and the audit.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"
#include "data/workers.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::colony {

/// Adds its tree, and says first what its mind is about.
void explain_mind(const Senses& senses, const AiState& ai, Slot slot, Explanation& said);
/// Returns the name of the action that its mind is running, or "".
std::string_view running_action(const AiState& ai, Slot worker);
CallView view_call(const WorkerStore& workers, Slot worker, const PendingCall& call);

std::vector<Report::Relief> report_needs(const AiState& ai, const WorkerStore& workers, Tick now);
std::uint64_t hash_minds(const AiState& ai, const WorkerStore& workers);
void audit_mind(const AiState& ai, const Worker& worker, Slot slot, Tick now,
                detail::Findings& findings);

}  // namespace throng::colony
