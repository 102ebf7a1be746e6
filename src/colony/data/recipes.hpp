// What a job or a use needs and makes: checked, and put as the board wants it.
#pragma once

#include "data/catalog.hpp"

namespace throng::colony {

/// Items that a job or a step needs, as the board wants them.
struct ItemNeeds {
    explicit ItemNeeds(Memory* memory) : kinds(memory), needs(memory) {}

    std::pmr::vector<jobs::Kind> kinds;
    std::pmr::vector<jobs::Need> needs;  ///< They point into `kinds`.
};

Result<> check_products(const Catalog& catalog, std::span<const Amount> makes);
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

/// Replaces `wanted` with what a worker is to fetch from the map and keep. It has been checked.
void resolve_equipment(const Catalog& catalog, const Amount& amount, ItemNeeds& wanted);
/// Checks what a worker is to keep.
Result<> check_equipment(const Catalog& catalog, const Amount& amount);
/// Checks units that are to be made in a worker's kit.
Result<> check_kit(const Catalog& catalog, const std::string& field, std::span<const Amount> kit);
Result<> check_has_age(const Catalog& catalog, std::string_view kind);

}  // namespace throng::colony
