// Tells a board of a worker, a stack, a site or a job that GDScript has described. A key that a
// colony's command has too takes the same forms here.
#pragma once

#include "job_board_desk.hpp"

namespace throng::godot {

void tell_worker(BoardDesk& desk, jobs::WorkerId id, Vector2i at, const Variant& does,
                 const Dictionary& options);
void tell_stack(BoardDesk& desk, jobs::StackId id, Vector2i at, jobs::Amount items,
                const Dictionary& options);
void tell_site(BoardDesk& desk, jobs::SiteId id, Vector2i at, const Dictionary& options);
void tell_job(BoardDesk& desk, jobs::JobId id, jobs::JobType type, Vector2i at,
              const Dictionary& options);

}  // namespace throng::godot
