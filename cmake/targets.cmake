include("${CMAKE_CURRENT_LIST_DIR}/layers.cmake")

# Compiles its files eight at a time, which halves the time of a first build. The modules whose inner
# loops are tuned are left alone: in batches, the board is up to 8% slower. CMAKE_UNITY_BUILD, on or
# off, prevails.
function(throng_batch target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  endif()
endfunction()

# For code that is not hot. Under a sanitizer, or for a test under an emulator, optimising it takes
# longer than it saves. Not so with MinGW, whose linker takes up to a minute over functions that were
# not inlined.
function(throng_spare_optimiser target)
  if((CMAKE_CROSSCOMPILING AND target MATCHES "^test_" AND NOT MINGW)
      OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=[at]")
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# The project's own warnings and compiler flags. They do not reach a consumer's code.
function(throng_set_warnings target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
  endif()
  if(MSVC)
    # Sources are in UTF-8, and a batch of them can pass the usual limit on sections.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj)
  elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees overlapping copies in plain std::string concatenation (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # Instrumented code makes it see std::variant's inactive members as read. Release still checks.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
  get_target_property(is_one_file ${target} UNITY_BUILD)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND is_one_file)
    # It takes an included source for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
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
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  list(TRANSFORM sources REPLACE "(.+)"
    "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\1\"  // NOLINT(bugprone-suspicious-include)\n"
    OUTPUT_VARIABLE lines)
  list(JOIN lines "" text)
  set(unit "${PROJECT_BINARY_DIR}/lint/${folder}/UnifiedSource-${target}.cpp")
  file(GENERATE OUTPUT "${unit}" CONTENT "${text}")
  add_library(lint_${target} OBJECT EXCLUDE_FROM_ALL "${unit}")
  # A file in a batch has no command of its own, and clang-tidy would guess one from its name.
  get_target_property(is_batched ${target} UNITY_BUILD)
  if(is_batched)
    target_sources(lint_${target} PRIVATE ${sources})
    set_target_properties(lint_${target} PROPERTIES UNITY_BUILD OFF)
  endif()
  target_compile_features(lint_${target} PRIVATE cxx_std_20)
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET lint_${target} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
endfunction()

# Makes throng::NAME from sources in src/NAME/, linked as the layer table says.
function(throng_add_module name)
  list(TRANSFORM ARGN PREPEND "${name}/")
  if(MSVC)  # They mark nothing for export from a DLL.
    set(linkage STATIC)
  endif()
  add_library(throng_${name} ${linkage} ${ARGN})
  add_library(throng::${name} ALIAS throng_${name})
  target_compile_features(throng_${name} PUBLIC cxx_std_20)
  target_include_directories(throng_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  # They go into plug-ins too. In C++ only the source stays compatible, so each release has its own
  # name for the loader.
  set_target_properties(throng_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    SOVERSION ${PROJECT_VERSION} INSTALL_RPATH "$ORIGIN")
  target_compile_options(throng_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  foreach(used IN LISTS THRONG_USES_${name})
    target_link_libraries(throng_${name} PUBLIC throng::${used})
  endforeach()
  if(name MATCHES "minds|colony|io|lua")
    throng_batch(throng_${name})
  endif()
  if(name STREQUAL "io")
    throng_spare_optimiser(throng_io)
  endif()
  throng_set_warnings(throng_${name})
  throng_add_lint_unit(throng_${name} src)
endfunction()
