// The small records that both saving and loading a board name.
#pragma once

#include "model/backoff_table.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {

void fields(auto& archive, Amount& amount) {
    archive(amount.kind, amount.quantity);
}

void fields(auto& archive, Subject& subject) {
    archive(subject.thing, subject.id);
}

inline void save_filter(detail::Writer& out, const Filter& filter) {
    out(filter.min_quality, filter.max_quality, filter.materials, filter.min_age, filter.max_age);
}

/// Returns a filter whose materials are in `materials`.
inline Filter load_filter(detail::Reader& in, std::vector<std::uint16_t>& materials) {
    Filter filter;
    in(filter.min_quality, filter.max_quality, materials, filter.min_age, filter.max_age);
    filter.materials = materials;
    return filter;
}

}  // namespace throng::jobs
