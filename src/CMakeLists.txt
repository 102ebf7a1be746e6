throng_add_module(core
  messages.cpp position.cpp result.cpp suggestion.cpp)

throng_add_module(tasks
  block_pool.cpp bound_queue.cpp frame_budget.cpp frame_graph.cpp frame_loop.cpp frames.cpp
  future_state.cpp graph_outline.cpp parallel_for.cpp parking_lot.cpp periodic_task.cpp platform.cpp
  routine_state.cpp runtime.cpp scheduler.cpp seats.cpp stand_ins.cpp task_deque.cpp task_group.cpp
  task_search.cpp thread_pool.cpp timers.cpp trace.cpp trace_writer.cpp waits.cpp when_all.cpp)
find_package(Threads REQUIRED)
target_link_libraries(throng_tasks PRIVATE Threads::Threads)

throng_add_module(nav
  closest.cpp cut_finder.cpp direct_path.cpp flow_field.cpp grid.cpp jump_search.cpp
  path_search.cpp path_service.cpp pathfinder.cpp pursuit.cpp regions.cpp sight.cpp terrain.cpp)

throng_add_module(jobs
  backlog.cpp board.cpp crew.cpp explain.cpp forest.cpp index.cpp inventory.cpp
  inventory_audit.cpp matcher.cpp precedence.cpp readiness.cpp recipes.cpp search.cpp tickets.cpp)

throng_add_module(colony
  building.cpp cargo.cpp colony.cpp edits.cpp execute.cpp ground.cpp held_walls.cpp intake.cpp
  integrity.cpp labour.cpp names.cpp scatter.cpp survey.cpp validate.cpp views.cpp walkers.cpp
  world.cpp)

if(THRONG_PROGRAMS)
  find_package(fmt 9 REQUIRED GLOBAL)
  find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
  find_package(tomlplusplus 3.3 REQUIRED GLOBAL)
  find_path(THRONG_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
  find_library(THRONG_STB_LIBRARY stb REQUIRED)

  throng_add_module(io
    canvas.cpp command_tables.cpp cross_check.cpp expectations.cpp map_file.cpp map_sheet.cpp
    path_picture.cpp picture.cpp
    report_json.cpp report_text.cpp scenario.cpp source.cpp tile_text.cpp toml_reader.cpp)
  target_include_directories(throng_io SYSTEM PRIVATE "${THRONG_STB_INCLUDE_DIR}")
  target_link_libraries(throng_io PRIVATE
    fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus "${THRONG_STB_LIBRARY}")
endif()
