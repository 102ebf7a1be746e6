find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(TBB REQUIRED)
include(GoogleTest)

configure_file(.clang-tidy "${PROJECT_BINARY_DIR}/lint/tests/.clang-tidy" COPYONLY)

# What `./dev test tsan` builds: the tests labelled "threaded".
add_custom_target(threaded_tests)

# throng_add_tests(NAME MODULE [THREADED] SOURCES...)
function(throng_add_tests name module)
  cmake_parse_arguments(ARG THREADED "" "" ${ARGN})
  add_executable(test_${name} ${ARG_UNPARSED_ARGUMENTS})
  target_include_directories(test_${name} PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(test_${name} PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE throng::${module} GTest::gtest_main)
  throng_set_warnings(test_${name})
  throng_add_lint_unit(test_${name} tests)
  set(label serial)
  if(ARG_THREADED)
    set(label threaded)
    add_dependencies(threaded_tests test_${name})
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES LABELS ${label})
endfunction()

throng_add_tests(core core core/containers_test.cpp core/values_test.cpp)
throng_add_tests(queues core
  core/bounded_queues_test.cpp core/fifo_test.cpp core/priority_mailbox_test.cpp
  core/spill_ring_test.cpp)
throng_add_tests(queue_stress core THREADED core/queue_stress_test.cpp)
throng_add_tests(tasks tasks THREADED
  tasks/coroutine_test.cpp tasks/frame_graph_test.cpp tasks/frame_loop_test.cpp
  tasks/future_test.cpp tasks/internals_test.cpp tasks/messages_test.cpp
  tasks/parallel_for_test.cpp tasks/places_test.cpp tasks/scheduler_test.cpp
  tasks/task_group_test.cpp tasks/trace_test.cpp)
throng_add_tests(nav nav
  nav/flow_field_test.cpp nav/grid_test.cpp nav/pathfinder_test.cpp nav/pursuit_test.cpp)
throng_add_tests(path_service nav THREADED nav/path_service_test.cpp)
throng_add_tests(jobs jobs
  jobs/claims_test.cpp jobs/forest_test.cpp jobs/full_scan_test.cpp jobs/misuse_test.cpp
  jobs/waiting_test.cpp)
throng_add_tests(colony colony
  colony/chaos_test.cpp colony/commands_test.cpp colony/hash_test.cpp colony/rules_test.cpp)
throng_add_tests(threads colony THREADED colony/threads_test.cpp)
throng_add_tests(host_threads colony colony/host_threads_test.cpp)
target_link_libraries(test_host_threads PRIVATE TBB::tbb)
throng_add_tests(io io io/map_file_test.cpp io/scenario_test.cpp io/worlds_test.cpp)

function(throng_add_python_test name file)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "THRONG=$<TARGET_FILE:throng_cli>;LIST_SCAN_COLONY=$<TARGET_FILE:list_scan_colony>")
endfunction()

throng_add_python_test(cli cli/cli_test.py)
throng_add_python_test(make_colony project/make_colony_test.py)
throng_add_python_test(layers project/layers_test.py)
throng_add_python_test(docs project/docs_test.py)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # It runs none of the project's code.
  throng_add_python_test(models tasks/models_test.py)
endif()
set_tests_properties(cli PROPERTIES LABELS threaded)
add_dependencies(threaded_tests throng_cli)
