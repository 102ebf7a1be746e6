// Why a job is not being done.
#pragma once

#include "ledger.hpp"

namespace throng::jobs {

Explanation explain(const Ledger& ledger, const JobRecord& job);

}  // namespace throng::jobs
