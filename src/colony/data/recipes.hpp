// What a job or a use needs and makes: checked, and put as the board wants it.
#pragma once

#include "data/names.hpp"

namespace throng::colony {

Result<> check_recipe(const Catalog& catalog, const Jobs& jobs);
/// For what a worker uses, which may be fixed. `field` names the list in an error.
Result<> check_needs(const Catalog& catalog, const std::string& field,
                     std::span<const Amount> needs);

struct Inputs {
    std::span<const Amount> needs{};
    std::span<const Amount> tools{};
    bool mix = true;
};

/// Replaces `needs`, which point into `kinds`. The inputs have been checked.
void resolve_needs(const Catalog& catalog, const Inputs& inputs,
                   std::pmr::vector<jobs::Kind>& kinds, std::pmr::vector<jobs::Need>& needs);

}  // namespace throng::colony
