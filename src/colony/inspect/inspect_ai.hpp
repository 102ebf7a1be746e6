// The minds' part in explanations, the report, the hash and the audit.
#pragma once

#include "throng/core/detail/findings.hpp"
#include "world/world.hpp"

namespace throng::colony {

/// Adds its tree, and says first what its mind is about.
void explain_mind(const World& world, Slot worker, Explanation& said);
std::vector<Report::Relief> report_needs(const World& world);
std::uint64_t hash_minds(const World& world);
void audit_mind(const World& world, Slot worker, detail::Findings& findings);

}  // namespace throng::colony
