# The part of io that reads a scenario's text. The Godot add-on compiles it too.
set(THRONG_IO_TEXT_SOURCES
  text/behaviour_tables.cpp text/choice_tables.cpp text/command_parts.cpp text/command_tables.cpp
  text/cross_check.cpp text/expectations.cpp text/item_tables.cpp text/map_keys.cpp
  text/misspellings.cpp text/movement_tables.cpp text/scenario_text.cpp text/source.cpp
  text/spelling.cpp text/tile_text.cpp text/toml_reader.cpp text/unused_input.cpp)
