// Why a job is not being done, and why a worker has none.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

Explanation explain(const BoardData& data, const JobRecord& job);
WorkerExplanation explain(const BoardData& data, const WorkerRecord& worker);
std::vector<Holder> explain(const BoardData& data, const StackRecord& stack);

void explain_all(const BoardData& data, FunctionRef<void(JobId, const Explanation&)> visit);
std::vector<ReasonCount> count_reasons(const BoardData& data);

}  // namespace throng::jobs
