// Checks the terms of a job, as it is posted or changed.
#pragma once

#include "commands/command_type.hpp"

namespace throng::colony {

/// Checks what the description of each field alone cannot.
Result<> check_job(const CheckContext& context, const Jobs& jobs);

}  // namespace throng::colony
