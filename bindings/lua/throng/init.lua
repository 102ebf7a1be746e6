-- Throng for LuaJIT and LÖVE, over the C API. docs/luajit.md is the guide.
--
--     local throng = require("throng")
--     local grid = throng.grid({ width = 64, height = 64 })
--     local path, reached = grid:find_path({ 0, 0 }, { 40, 7 })
--
-- Positions are { 4, 5 } or { x = 4, y = 5 }, from 0 and perhaps with a z.
-- A refused call is a Lua error.
local board, colony = require("throng.board"), require("throng.colony")
local grid = require("throng.grid")

return {
  C = require("throng.native").C, -- Every function of the C API. Objects have its `handle`.
  grid = grid.create,
  load_grid = grid.load,
  board = board.create,
  load_board = board.load,
  colony = colony.create,
  load_colony = colony.load,
}
