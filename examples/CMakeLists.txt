# Each example links one module, and is also a test of what it prints.
function(throng_add_example name module output)
  add_executable(example_${name} ${name}/${name}.cpp)
  target_link_libraries(example_${name} PRIVATE throng::${module})
  throng_set_warnings(example_${name})
  add_test(NAME example.${name} COMMAND example_${name})
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}\n$")
endfunction()

throng_add_example(hello colony "50 jobs done, 100 berries stored")
throng_add_example(queues core
  "1 2 3 4 5 6 7 searched\n1 spilled, chop first\n100 chunks loaded\nflee\nwander")
find_package(Threads REQUIRED)
target_link_libraries(example_queues PRIVATE Threads::Threads)
throng_add_example(paths nav "open ground: 19 steps\nwalled off: stops at .11, 9.")
throng_add_example(board jobs
  "fetch 2 at .3, 0.\ndeliver 2 at .9, 0.\nfetch 1 at .3, 0.\nwork at .9, 0.\n2 bars left")
throng_add_example(tasks tasks "rain, 1000000")
