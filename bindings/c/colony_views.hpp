// The answers to a colony's queries as C structs, whose texts and lists `answer` owns.
#pragma once

#include "answer.hpp"
#include "throng/colony/queries.hpp"
#include "throng/colony/views.hpp"

namespace throng::c {

throng_worker_view view_of(const colony::WorkerView& worker, Answer& answer);
throng_job_view view_of(const colony::JobView& job, Answer& answer);
throng_stack_view view_of(const colony::StackView& stack, Answer& answer);
throng_stockpile_view view_of(const colony::StockpileView& stockpile, Answer& answer);
throng_tile_view view_of(const colony::TileView& tile, Answer& answer);
throng_explanation view_of(const colony::Explanation& explanation, Answer& answer);

}  // namespace throng::c
