include("${CMAKE_CURRENT_LIST_DIR}/layers.cmake")

# The project's own warnings. They do not reach a consumer's code.
function(throng_set_warnings target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees overlapping copies in plain std::string concatenation (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # Instrumented code makes it see std::variant's inactive members as read. Release still checks.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${THRONG_WARNINGS_AS_ERRORS})
endfunction()

# Makes throng::NAME from sources in src/NAME/, linked as the layer table says.
function(throng_add_module name)
  list(TRANSFORM ARGN PREPEND "${name}/")
  add_library(throng_${name} ${ARGN})
  add_library(throng::${name} ALIAS throng_${name})
  target_compile_features(throng_${name} PUBLIC cxx_std_20)
  target_include_directories(throng_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  foreach(used IN LISTS THRONG_USES_${name})
    target_link_libraries(throng_${name} PUBLIC throng::${used})
  endforeach()
  throng_set_warnings(throng_${name})
endfunction()
