// Why a job is not being done, and why a worker has none.
#pragma once

#include "ledger.hpp"

namespace throng::jobs {

Explanation explain(const Ledger& ledger, const JobRecord& job);
WorkerExplanation explain(const Ledger& ledger, const WorkerRecord& worker);
std::vector<Holder> explain(const Ledger& ledger, const StackRecord& stack);
void explain_all(const Ledger& ledger, FunctionRef<void(JobId, const Explanation&)> visit);
std::vector<ReasonCount> count_reasons(const Ledger& ledger);

}  // namespace throng::jobs
