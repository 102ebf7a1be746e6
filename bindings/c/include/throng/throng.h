/* Throng from C, and from any language that can call it: navigation, the job board and the colony.
 * docs/c-api.md is the guide, and the C++ headers have the rules.
 *
 *     throng_grid_options options = {sizeof options, .width = 64, .height = 64};
 *     throng_grid* grid;
 *     if (throng_grid_create(&options, &grid) != THRONG_OK) puts(throng_last_error());
 *     throng_destroy(grid);
 *
 * - A handle is not an address. A null, stale or wrong one is an error, never a crash.
 * - Set `struct_size` in an options struct and leave the rest 0, which is always the default. Later
 *   releases add members at the end.
 * - They may also add members to a struct that a call gives along with a `struct_size` argument.
 *   Pass its `sizeof`, and you get the layout that you were compiled with. No other struct changes.
 * - No pointer to a place for a result may be null.
 * - What a call gives by pointer belongs to its handle, and lasts until the next call on that.
 *   What comes with a `struct_size`, ids found in a place and packed commands last until the same
 *   function is called again.
 * - A call over an array stops at the first element that is refused, which its message names.
 * - Any thread may call. One that would change what another call is using gets THRONG_BUSY. A
 *   pathfinder, service, pursuit, flow field or board only reads its grid.
 * - Texts are UTF-8. Flags are 0 or 1.
 */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

/* Each part needs only those above it. */
/* clang-format off */
#include "c/core.h"
#include "c/nav.h"
#include "c/board.h"
#include "c/colony.h"
#include "c/colony_events.h"
#include "c/colony_queries.h"
#include "c/colony_rows.h"
#include "c/colony_definitions.h"
#include "c/colony_minds.h"
/* clang-format on */

#endif
