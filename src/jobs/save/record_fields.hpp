// The small records that both saving and loading a board name.
#pragma once

#include "model/backoff_table.hpp"

namespace throng::jobs {

void fields(auto& archive, Amount& amount) {
    archive(amount.kind, amount.quantity);
}

void fields(auto& archive, Subject& subject) {
    archive(subject.thing, subject.id);
}

}  // namespace throng::jobs
