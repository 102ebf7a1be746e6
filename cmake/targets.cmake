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

# Most of clang-tidy's time goes on the standard headers, so `./dev lint` reads a target's files as
# one. This writes that file to lint/FOLDER/, and gives it the target's flags. The static analyzer
# looks into included sources only if the file's name has "UnifiedSource" in it.
function(throng_add_lint_unit target folder)
  if(NOT PROJECT_IS_TOP_LEVEL OR NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    return()
  endif()
  get_target_property(lines ${target} SOURCES)
  list(TRANSFORM lines REPLACE "(.+)"
    "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\1\"  // NOLINT(bugprone-suspicious-include)\n")
  list(JOIN lines "" text)
  set(unit "${PROJECT_BINARY_DIR}/lint/${folder}/UnifiedSource-${target}.cpp")
  file(GENERATE OUTPUT "${unit}" CONTENT "${text}")
  add_library(lint_${target} OBJECT EXCLUDE_FROM_ALL "${unit}")
  target_compile_features(lint_${target} PRIVATE cxx_std_20)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET lint_${target} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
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
  throng_add_lint_unit(throng_${name} src)
endfunction()
