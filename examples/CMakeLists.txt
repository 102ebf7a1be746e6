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
throng_add_example(crowds nav
  "20 tiles, until a wall went up\nthe hunter steps to .6, 5.\nor flees to .4, 5.")
throng_add_example(board jobs
  "fetch 2 at .3, 0.\ndeliver 2 at .9, 0.\nfetch 1 at .3, 0.\nwork at .9, 0.\n2 bars left")
throng_add_example(tasks tasks "rain, 1000000\nmesh of 3 triangles")
throng_add_example(frames tasks
  "digraph frame {.*}\n30 ticks moved the ball to 30, and the picture never went back")
throng_add_example(routines tasks "searched 1000 tiles, 300 a frame at most\nopened the door")
throng_add_example(devices tasks "2 presses, mixed, rumbled, health 70")
throng_add_example(mailbox_task tasks "40 nails\nsold out\n10 nails")
throng_add_example(manager tasks "north: 3 orders\nsouth: 2 orders")
throng_add_example(pinned_thread tasks "3 frames of 500 visible sprites")
throng_add_example(message_tasks tasks "the rumour passed 1000 villagers")
