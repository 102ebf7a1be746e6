# The macros of <windows.h> would reach the files that are compiled together with these.
set_source_files_properties(io/file_system.cpp tasks/platform.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

throng_add_module(core
  archive.cpp messages.cpp platform.cpp position.cpp result.cpp save_writer.cpp slab_memory.cpp
  suggestion.cpp)

throng_add_module(tasks
  block_pool.cpp frame_budget.cpp frame_graph.cpp frame_loop.cpp frame_tracker.cpp future_state.cpp
  graph_definition.cpp keyed_loop.cpp parallel_for.cpp parking_lot.cpp periodic_task.cpp
  place_queue.cpp platform.cpp routine_state.cpp runtime.cpp scheduler.cpp spare_threads.cpp
  task_deque.cpp task_group.cpp task_search.cpp thread_context.cpp thread_pool.cpp timers.cpp
  trace.cpp trace_writer.cpp waits.cpp when_all.cpp)
find_package(Threads REQUIRED)
target_link_libraries(throng_tasks PRIVATE Threads::Threads)

throng_add_module(state
  agent.cpp agent_queue.cpp atom.cpp commit.cpp fair_lock.cpp hooks.cpp node_pool.cpp read_scope.cpp
  reader_slots.cpp reclaimer.cpp store.cpp table_tree.cpp)

throng_add_module(nav
  areas/area_map.cpp areas/change_report.cpp areas/cut_finder.cpp areas/link_graph.cpp
  areas/local_edit.cpp areas/piece_graph.cpp areas/regions.cpp areas/scc_finder.cpp
  areas/side_finder.cpp cost_overlay.cpp crowd.cpp crowd/conflict_solver.cpp
  crowd/conflict_solver_asides.cpp crowd/crowd_audit.cpp crowd/crowd_data.cpp crowd/crowd_save.cpp
  crowd/crowd_state.cpp crowd/group_planner.cpp crowd/local_field.cpp crowd/passing_place.cpp
  crowd/room_finder.cpp crowd/route_search.cpp crowd/router.cpp crowd/schedule.cpp crowd/stepper.cpp
  crowd/stepper_push.cpp crowd/stepper_steps.cpp crowd/stepper_swaps.cpp distances/coarse_walk.cpp
  distances/detour_sweep.cpp distances/direct_walk.cpp distances/exits.cpp distances/far_lead.cpp
  distances/grid_distances.cpp distances/lead_search.cpp distances/nearest_search.cpp
  distances/outward_search.cpp distances/target_stands.cpp distances/walk_bounds.cpp
  distances/wave.cpp entrances/chunk_lengths.cpp entrances/entrance_graph.cpp
  entrances/entrance_repair.cpp flow_field.cpp grid.cpp grid_edits.cpp grid_save.cpp
  layer/mover_layer.cpp layer/trial_edit.cpp layout.cpp map.cpp map/discounts.cpp
  map/field_of_view.cpp map/line_of_sight.cpp map/links.cpp map/short_cuts.cpp map/terrain.cpp
  map/tiles.cpp path_service.cpp pathfinder.cpp pursuit.cpp search/avoiding_search.cpp
  search/band_search.cpp search/closest_tiles.cpp search/direct_path.cpp search/entrance_search.cpp
  search/flow_tree.cpp search/goal_tiles.cpp search/jump_search.cpp search/level_heuristic.cpp
  search/node_store.cpp search/path_search.cpp search/path_search_save.cpp search/query.cpp
  search/sweep_ground.cpp search/sweep_search.cpp search/sweep_window.cpp service/service_save.cpp
  service/service_state.cpp)
target_include_directories(throng_nav PRIVATE nav)

throng_add_module(jobs
  assign/bid_table.cpp assign/exchange.cpp assign/far_goods.cpp assign/matcher.cpp
  assign/ordered_haul.cpp assign/ordered_job.cpp assign/pairing.cpp assign/plan_changes.cpp
  assign/recruiter.cpp assign/report_batch.cpp assign/request_throttle.cpp assign/second_look.cpp
  assign/steps.cpp assign/supply_runs.cpp assign/takeover_tracker.cpp assign/team_forming.cpp
  assign/tickets.cpp assign/tickets_audit.cpp assign/waker.cpp board.cpp board_items.cpp
  board_jobs.cpp board_kinds.cpp board_map.cpp board_queries.cpp board_reservations.cpp
  board_save.cpp board_workers.cpp enclosure.cpp explain/explain.cpp explain/rule_reasons.cpp
  explain/sentences.cpp explain/shortages.cpp index/bills.cpp index/buckets.cpp index/coming.cpp
  index/first_call.cpp index/index.cpp index/index_audit.cpp index/readiness.cpp
  index/stock_counts.cpp index/wants.cpp model/backoff_table.cpp model/filters.cpp
  model/kind_table.cpp model/recipes.cpp model/trade.cpp model/type_order.cpp save/news_save.cpp
  save/store_load.cpp save/store_save.cpp search/extra_stacks.cpp search/hauled_stock.cpp
  search/hauling.cpp search/input_planner.cpp search/input_stock.cpp search/job_search.cpp
  search/line_search.cpp search/nearest.cpp search/neighbours.cpp search/outwards.cpp
  search/search_prefetch.cpp search/selection.cpp search/shard_views.cpp search/shortest_trip.cpp
  search/wall_guard.cpp shared_board.cpp shared_list.cpp spatial/chunk_list.cpp spatial/octree.cpp
  spatial/places.cpp spatial/shard_table.cpp store/board_data.cpp store/claims.cpp
  store/deposits.cpp store/inventory.cpp store/inventory_audit.cpp store/job_extras.cpp
  store/job_posting.cpp store/job_store.cpp store/kits.cpp store/map_review.cpp
  store/stacks_by_kind.cpp store/worker_store.cpp)
target_include_directories(throng_jobs PRIVATE jobs)

throng_add_module(minds
  action.cpp journal.cpp minds.cpp runner.cpp runner_save.cpp script.cpp script_graph.cpp
  script_scheduler.cpp script_turn.cpp tree.cpp tree_explain.cpp)

throng_add_module(colony
  ai/ai_actions.cpp ai/ai_state.cpp ai/ai_update.cpp ai/behaviour_library.cpp
  ai/behaviour_loader.cpp ai/look_ahead.cpp ai/mind_memory.cpp ai/needs.cpp ai/ratings.cpp
  ai/script_arguments.cpp ai/script_commands.cpp ai/script_queries.cpp ai/script_requests.cpp
  ai/wants.cpp colony.cpp colony_queries.cpp commands/command_info.cpp commands/command_layer.cpp
  commands/command_run.cpp commands/command_table.cpp commands/field_checks.cpp
  commands/item_commands.cpp commands/job_checks.cpp commands/job_commands.cpp
  commands/job_posting.cpp commands/job_terms.cpp commands/job_update.cpp commands/map_commands.cpp
  commands/member_reader.cpp commands/mind_commands.cpp commands/order_commands.cpp
  commands/packing.cpp commands/read_command.cpp commands/scatter.cpp commands/scatter_tiles.cpp
  commands/stockpile_commands.cpp commands/trait_commands.cpp commands/user_value_commands.cpp
  commands/worker_commands.cpp commands/worker_update.cpp data/catalog.cpp data/danger_cover.cpp
  data/dangers.cpp data/doors.cpp data/ground.cpp data/ground_items.cpp data/jobs.cpp data/names.cpp
  data/places.cpp data/recipes.cpp data/variants.cpp data/workers.cpp definitions.cpp
  inspect/audit.cpp
  inspect/audit_construction.cpp inspect/audit_directions.cpp inspect/audit_items.cpp
  inspect/entity_views.cpp inspect/event_names.cpp inspect/explain.cpp inspect/inspect_ai.cpp
  inspect/report.cpp inspect/snapshot_publisher.cpp inspect/spatial_queries.cpp
  inspect/state_events.cpp inspect/state_hash.cpp movement/chunk_lists.cpp movement/path_queues.cpp
  movement/route.cpp movement/walkers.cpp movement/walkers_crowd.cpp movement/walkers_detours.cpp
  movement/walkers_move.cpp movement/worker_crowd.cpp save/ai_save.cpp save/board_load.cpp
  save/commands_save.cpp save/construction_save.cpp save/direction_save.cpp save/entities_save.cpp
  save/format_2.cpp save/format_2_orders.cpp save/held_walls_save.cpp save/names_save.cpp
  save/rules_save.cpp save/state_save.cpp save/walkers_save.cpp scaffolds/builders.cpp
  scaffolds/ladder_search.cpp scaffolds/scaffold_jobs.cpp scaffolds/scaffold_planner.cpp
  scaffolds/scaffold_upkeep.cpp scaffolds/scaffolding.cpp simulation.cpp state/colony_state.cpp
  state/rules.cpp tick.cpp work/assignments.cpp work/building.cpp work/cargo.cpp work/chase.cpp
  work/errand_batches.cpp work/errands.cpp work/item_watch.cpp work/job_driver.cpp
  work/job_editor.cpp work/job_endings.cpp work/kits.cpp work/map_edits.cpp work/orders.cpp
  work/spoilage.cpp work/targets.cpp work/work_progress.cpp work/work_rates.cpp
  work/worker_changes.cpp world/construction.cpp world/enclosure_check.cpp world/event_writer.cpp
  world/held_walls.cpp world/judge_adapter.cpp world/reach.cpp world/reach_watch.cpp
  world/scaffolds.cpp world/squad.cpp world/wall_check.cpp)
target_include_directories(throng_colony PRIVATE colony)

add_library(throng_throng INTERFACE)
add_library(throng::throng ALIAS throng_throng)
target_link_libraries(throng_throng INTERFACE throng::colony)
set_target_properties(throng_throng PROPERTIES EXPORT_NAME throng)

if(THRONG_PROGRAMS)
  find_package(fmt 9 REQUIRED GLOBAL)
  find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
  find_package(tomlplusplus 3.3 REQUIRED GLOBAL)
  find_path(THRONG_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  find_library(THRONG_STB_LIBRARY stb REQUIRED)
  find_library(THRONG_ZSTD_LIBRARY zstd REQUIRED)
  find_package(Iconv REQUIRED GLOBAL)
  find_library(THRONG_B64_LIBRARY b64 REQUIRED)
  find_library(THRONG_UTF8PROC_LIBRARY utf8proc REQUIRED)
  find_path(THRONG_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
  find_package(pugixml 1.11 REQUIRED GLOBAL)
  find_package(ZLIB REQUIRED GLOBAL)

  include(io/text/sources.cmake)
  throng_add_module(io ${THRONG_IO_TEXT_SOURCES}
    canvas.cpp events_json.cpp file_kind.cpp file_system.cpp game_bytes.cpp graph_json.cpp
    json_reader.cpp map_file.cpp map_sheet.cpp object_tables.cpp output_file.cpp packed_file.cpp
    path_picture.cpp picture.cpp recorder.cpp replay.cpp report_json.cpp report_text.cpp save.cpp
    scenario.cpp script_files.cpp text_file.cpp tiled_cells.cpp tiled_classes.cpp tiled_commands.cpp
    tiled_element.cpp tiled_files.cpp tiled_json.cpp tiled_layers.cpp tiled_map.cpp tiled_marks.cpp
    tiled_shapes.cpp tiled_xml.cpp unicode.cpp)
  target_include_directories(throng_io SYSTEM PRIVATE
    "${THRONG_STB_INCLUDE_DIR}" "${THRONG_FAST_FLOAT_INCLUDE_DIR}")
  target_link_libraries(throng_io PRIVATE
    fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus "${THRONG_STB_LIBRARY}"
    Iconv::Iconv "${THRONG_B64_LIBRARY}" "${THRONG_UTF8PROC_LIBRARY}"
    pugixml::pugixml ZLIB::ZLIB "${THRONG_ZSTD_LIBRARY}")
endif()

if(THRONG_LUA)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    # ThreadSanitizer misses the checked longjmp of the C build, and its own stack then overflows.
    find_library(LUA_LIBRARY lua5.4-c++)
  endif()
  find_package(Lua 5.4 EXACT REQUIRED)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lua/prelude.lua)
  file(READ lua/prelude.lua prelude)
  file(CONFIGURE OUTPUT lua/prelude.inc CONTENT "R\"lua(@prelude@)lua\"\n" @ONLY)

  throng_add_module(lua
    bridge.cpp guards.cpp heap.cpp machine.cpp ordering.cpp patterns.cpp sandbox.cpp scripts.cpp
    strain.cpp thread.cpp)
  target_include_directories(throng_lua SYSTEM PRIVATE
    "${LUA_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/lua")
  target_link_libraries(throng_lua PRIVATE ${LUA_LIBRARIES})
endif()
