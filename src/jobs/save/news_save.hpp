// Which sleepers are woken depends on what has changed since they last looked, so that is saved
// too.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

void save_news(const BoardData& data, detail::Writer& out);

/// Call once all else is loaded. Returns false if the board was saved on another map.
bool load_news(BoardData& data, detail::Reader& in);

}  // namespace throng::jobs
