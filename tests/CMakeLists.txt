if(THRONG_GTEST_SOURCES)
  add_library(gtest_main STATIC "${THRONG_GTEST_SOURCES}/src/gtest-all.cc"
    "${THRONG_GTEST_SOURCES}/src/gtest_main.cc")
  add_library(GTest::gtest_main ALIAS gtest_main)
  target_include_directories(gtest_main SYSTEM
    PUBLIC "${THRONG_GTEST_SOURCES}/include" PRIVATE "${THRONG_GTEST_SOURCES}")
  target_compile_features(gtest_main PRIVATE cxx_std_20)
  target_compile_options(gtest_main PRIVATE -O0 -w)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

configure_file(.clang-tidy "${PROJECT_BINARY_DIR}/lint/tests/.clang-tidy" COPYONLY)

# What `./dev test tsan` builds: the tests labelled "threaded".
add_custom_target(threaded_tests)

# throng_add_tests(NAME MODULE [THREADED] SOURCES...)
function(throng_add_tests name module)
  cmake_parse_arguments(ARG THREADED "" "" ${ARGN})
  add_executable(test_${name} ${ARG_UNPARSED_ARGUMENTS})
  target_compile_features(test_${name} PRIVATE cxx_std_20)
  target_include_directories(test_${name} PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(test_${name} PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_definitions(test_${name} PRIVATE _LIBCPP_ENABLE_EXPERIMENTAL)  # For std::jthread.
  target_link_libraries(test_${name} PRIVATE throng::${module} GTest::gtest_main)
  # As one file, since GoogleTest's headers take longer than most tests.
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  throng_set_warnings(test_${name})
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)  # They index by seeds and ids, which are small but have 64 bits.
    target_compile_options(test_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-conversion>)
  endif()
  throng_add_lint_unit(test_${name} tests)
  set(label serial)
  if(ARG_THREADED)
    set(label threaded)
    add_dependencies(threaded_tests test_${name})
  endif()
  # The plain searches of these are hot.
  if(NOT name MATCHES "^(nav|nav_edits|nav_distances|path_service|jobs|jobs_walking|colony)$")
    throng_spare_optimiser(test_${name})
  endif()
  if(CMAKE_CROSSCOMPILING)  # An emulator is slow to start.
    add_test(NAME ${name} COMMAND test_${name})
  else()
    gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
      PROPERTIES LABELS ${label})
  endif()
endfunction()

throng_add_tests(core core core/containers_test.cpp core/values_test.cpp)
throng_add_tests(queues core
  core/bounded_queues_test.cpp core/fifo_test.cpp core/priority_mailbox_test.cpp
  core/spill_ring_test.cpp)
throng_add_tests(queue_stress core THREADED core/queue_stress_test.cpp)
throng_add_tests(slab_memory core THREADED core/slab_memory_test.cpp)
throng_add_tests(tasks tasks THREADED
  tasks/coroutine_test.cpp tasks/frame_graph_test.cpp tasks/frame_loop_test.cpp
  tasks/future_test.cpp tasks/internals_test.cpp tasks/keyed_loop_test.cpp
  tasks/messages_test.cpp tasks/parallel_for_test.cpp tasks/places_test.cpp
  tasks/scheduler_test.cpp tasks/task_group_test.cpp tasks/trace_test.cpp)
throng_add_tests(state state THREADED
  state/agent_test.cpp state/atom_test.cpp state/stepped_test.cpp state/table_test.cpp
  state/transaction_test.cpp)
throng_add_tests(nav nav
  nav/fast_path_test.cpp nav/flow_field_test.cpp nav/goal_test.cpp nav/grid_test.cpp
  nav/layout_test.cpp nav/movement_test.cpp nav/pathfinder_test.cpp nav/pursuit_test.cpp
  nav/save_test.cpp)
throng_add_tests(nav_edits nav THREADED nav/edit_test.cpp nav/link_edit_test.cpp)
target_include_directories(test_nav_edits PRIVATE ${PROJECT_SOURCE_DIR}/src/nav)
throng_add_tests(nav_distances nav THREADED nav/distances_test.cpp)
throng_add_tests(path_service nav THREADED nav/path_service_test.cpp)
throng_add_tests(crowd nav THREADED nav/crowd_groups_test.cpp nav/crowd_random_test.cpp
  nav/crowd_test.cpp)
throng_add_tests(jobs jobs
  jobs/choice_test.cpp jobs/claims_test.cpp jobs/explain_test.cpp jobs/octree_test.cpp
  jobs/full_scan_test.cpp jobs/holding_test.cpp jobs/matching_test.cpp jobs/misuse_test.cpp
  jobs/model_test.cpp jobs/spread_test.cpp jobs/teams_test.cpp jobs/waiting_test.cpp
  jobs/chunk_list_test.cpp jobs/items_model_test.cpp jobs/items_test.cpp jobs/orders_test.cpp)
target_include_directories(test_jobs PRIVATE ${PROJECT_SOURCE_DIR}/src/jobs)
throng_add_tests(jobs_walking jobs jobs/walking_test.cpp)
throng_add_tests(jobs_batches jobs THREADED jobs/batches_test.cpp)
throng_add_tests(jobs_rules jobs jobs/rules_test.cpp)
target_link_libraries(test_jobs_rules PRIVATE throng::nav)
target_link_libraries(test_jobs_walking PRIVATE throng::nav)
target_link_libraries(test_jobs_batches PRIVATE throng::nav)
throng_add_tests(shared_board jobs THREADED jobs/shared_board_test.cpp)
throng_add_tests(minds minds THREADED
  minds/minds_test.cpp minds/runner_test.cpp minds/script_test.cpp minds/tree_test.cpp)
throng_add_tests(colony colony
  colony/chaos_test.cpp colony/commands_test.cpp colony/explain_test.cpp colony/hash_test.cpp
  colony/minds_test.cpp colony/movement_test.cpp colony/rules_test.cpp
  colony/random_building_test.cpp colony/save_test.cpp colony/scaffolds_test.cpp
  colony/support_test.cpp)
throng_add_tests(game_api colony
  colony/command_info_test.cpp colony/events_test.cpp colony/ids_test.cpp colony/queries_test.cpp)
throng_add_tests(game_rules colony
  colony/collisions_test.cpp colony/game_model_test.cpp colony/items_test.cpp
  colony/orders_test.cpp colony/targets_test.cpp)
throng_add_tests(definitions colony colony/definitions_test.cpp)
throng_add_tests(threads colony THREADED
  colony/bulk_test.cpp colony/large_test.cpp colony/pending_save_test.cpp colony/snapshot_test.cpp
  colony/threads_test.cpp)
throng_add_tests(danger_cover colony colony/danger_cover_test.cpp)
target_include_directories(test_danger_cover PRIVATE ${PROJECT_SOURCE_DIR}/src/colony)
throng_add_tests(stored_hash colony colony/stored_hash_test.cpp)
throng_add_tests(no_threads state THREADED state/no_threads_test.cpp)
throng_add_tests(file_system core io/file_system_test.cpp ../src/io/file_system.cpp)
if(THRONG_C)
  throng_add_tests(c colony THREADED bindings/c_misuse_test.cpp bindings/c_test.cpp
    bindings/c_board_test.cpp bindings/c_colony_test.cpp bindings/c_layout_test.cpp
    bindings/c_commands_test.cpp bindings/c_definitions_test.cpp bindings/c_game_test.cpp
    bindings/c_minds_test.cpp bindings/c_nav_test.cpp)
  throng_add_tests(c_stored_hash c bindings/c_stored_hash_test.cpp)
  target_link_libraries(test_c PRIVATE throng::c)
endif()
add_subdirectory(headers)
if(NOT THRONG_PROGRAMS)
  return()
endif()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(TBB REQUIRED)
throng_add_tests(host_threads colony colony/host_threads_test.cpp)
target_link_libraries(test_host_threads PRIVATE TBB::tbb)
throng_add_tests(io io io/map_file_test.cpp io/scenario_test.cpp io/worlds_test.cpp
  io/corpus_test.cpp io/scenario_warnings_test.cpp io/tiled_map_test.cpp io/tiled_marks_test.cpp
  io/tiled_objects_test.cpp io/tiled_stagger_test.cpp io/rules_test.cpp)
throng_add_tests(saves io THREADED io/released_commands_test.cpp io/replay_test.cpp
  io/save_test.cpp)
if(THRONG_GODOT)
  # The first has the reader as the add-on compiles it. The second shares io's, to link with io.
  set(reader ../bindings/godot/src/scenario_reader.cpp)
  throng_add_tests(godot_scenarios colony bindings/scenario_reader_test.cpp ${reader})
  throng_add_tests(godot_scenario_parity io bindings/scenario_parity_test.cpp ${reader})
  target_link_libraries(test_godot_scenarios PRIVATE throng_godot_scenario)
  target_link_libraries(test_godot_scenario_parity PRIVATE throng::lua)
  foreach(test test_godot_scenarios test_godot_scenario_parity)
    target_include_directories(${test} PRIVATE ../bindings/godot/src)
    target_link_libraries(${test} PRIVATE throng_bindings)
  endforeach()
endif()
add_subdirectory(fuzz)
throng_add_tests(lua lua THREADED lua/sandbox_test.cpp lua/village_test.cpp)
target_link_libraries(test_lua PRIVATE throng::io)

# throng_add_python_test(NAME FILE [VARIABLE=VALUE]...)
function(throng_add_python_test name file)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_property(TEST ${name} PROPERTY ENVIRONMENT ${ARGN} "THRONG=$<TARGET_FILE:throng_cli>"
    "LIST_SCAN_COLONY=$<TARGET_FILE:list_scan_colony>" "TICK_TIMES=$<TARGET_FILE:bench_tick_times>"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli")
endfunction()

throng_add_python_test(cli cli/cli_test.py)
throng_add_python_test(cli_events cli/events_test.py)
throng_add_python_test(cli_outputs cli/outputs_test.py)
throng_add_python_test(cli_paths cli/path_test.py)
throng_add_python_test(cli_saves cli/saves_test.py)
throng_add_python_test(make_colony project/make_colony_test.py)
throng_add_python_test(layers project/layers_test.py)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # These run none of the project's code that others do not.
  throng_add_python_test(docs project/docs_test.py)
  throng_add_python_test(models project/models_test.py)
endif()
set_tests_properties(cli PROPERTIES LABELS threaded)
add_dependencies(threaded_tests throng_cli)

if(THRONG_VIEWER)
  throng_add_tests(samples core THREADED samples/hunter_killer_test.cpp)
  target_link_libraries(test_samples PRIVATE hunter_killer_game)
  throng_add_python_test(window samples/window_test.py "HUNTER_KILLER=$<TARGET_FILE:hunter-killer>")
  set_tests_properties(window PROPERTIES LABELS threaded)
  add_dependencies(threaded_tests hunter-killer)
endif()

if(THRONG_C AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # Those hosts are not built with it.
  throng_add_python_test(hosts bindings/hosts_test.py "THRONG_LIBRARY=$<TARGET_FILE:throng_c>")
endif()
