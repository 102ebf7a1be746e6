if(can_be_shared)
  set(linkage SHARED)
endif()
add_library(throng_c ${linkage}
  board_facts.cpp board_items.cpp board_steps.cpp call.cpp colony.cpp colony_commands.cpp
  colony_constants.cpp colony_definitions.cpp colony_events.cpp colony_minds.cpp colony_queries.cpp
  colony_rows.cpp colony_views.cpp
  cost_overlay.cpp executor.cpp flow_field.cpp grid.cpp path_service.cpp paths.cpp)
add_library(throng::c ALIAS throng_c)
target_include_directories(throng_c PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_definitions(throng_c PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
# Its ABI only grows, so the number stays.
set_target_properties(throng_c PROPERTIES EXPORT_NAME c SOVERSION 1 INSTALL_RPATH "$ORIGIN"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
throng_seal(throng_c)
if(MINGW)  # So that a game need ship no other DLL.
  target_link_options(throng_c PRIVATE -static)
endif()

# LuaJIT reads C declarations, but has no preprocessor.
file(STRINGS include/throng/throng.h parts REGEX "^#include")
list(TRANSFORM parts REPLACE "#include \"(.+)\"" "include/throng/\\1")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/throng/throng.h ${parts})
set(declarations "")
foreach(part IN LISTS parts)
  file(READ ${part} text)
  string(APPEND declarations "${text}")
endforeach()
string(REGEX REPLACE "#ifdef __cplusplus\n[^\n]*\n#endif" "" declarations "${declarations}")
string(REGEX REPLACE "\n#[^\n]*" "" declarations "${declarations}")
string(REPLACE "THRONG_API " "" declarations "${declarations}")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/lua/throng/declarations.lua"
  CONTENT "return [==[\n@declarations@]==]\n" @ONLY)
foreach(part actions board colony definitions grid init minds native queries records values)
  configure_file(../lua/throng/${part}.lua "${PROJECT_BINARY_DIR}/lua/throng/${part}.lua" COPYONLY)
endforeach()
