-- The LuaJIT module. It runs the other files of its tests too.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local throng = require("throng")
local refuses = require("luajit_support").refuses

local grid = throng.grid({ width = 10, height = 1 })
grid:set({ 6, 0 }, 0)
grid = throng.load_grid(grid:save())
local path, reached = grid:find_path({ 0, 0 }, { 9, 0 }, { closest = true })
assert(not reached and #path == 6 and path[6][1] == 5 and not grid:connected({ 0, 0 }, { 9, 0 }))
assert(select(2, grid:pursuit():step({ 5, 0 }, { 9, 0 })) == "waiting")
refuses("off the map", grid.set, grid, { 10, 0 }, 1)
refuses("from 0 to 255", grid.set, grid, { 0, 0 }, 256)

local board = throng.board(grid)
board:set_worker({ id = 1, at = { 0, 0 }, does = { 4 } })
board:set_stack({ id = 2, at = { 3, 0 }, kind = 7, quantity = 5 })
board:post({ id = 3, type = 4, at = { 9, 0 }, needs = { { kind = 7, quantity = 2 } } })
board:request_work(1, { 0, 0 })
assert(#board:step() == 0 and board:explain_job(3):find("out of reach"))
grid:set({ 6, 0 }, 1)
local fetch = board:step()[1]
assert(fetch.action == "fetch" and fetch.stack == 2 and fetch.quantity == 2)
board = throng.load_board(board:save(), grid)
local work = board:report(fetch.ticket)
assert(work.job == 3 and work.at[1] == 9 and board:report(fetch.ticket) == nil)
board:cancel(3)
assert(board:step()[1].action == "stop")

local function ranks_of(members)
  local ffi, own = require("ffi"), throng.colony(grid)
  own:submit("workers", members)
  own:tick()
  local view, ranks = ffi.new("throng_worker_view"), {}
  assert(throng.C.throng_colony_view_worker(own.handle, 1, ffi.sizeof(view), view) == 0)
  for i = 0, view.type_count - 1 do
    ranks[i + 1] = ffi.string(view.does[i]) .. view.ranks[i]
  end
  own:destroy()
  return table.concat(ranks, " ")
end
assert(ranks_of({ does = { { "cook", "sew" }, "haul" } }) == "cook0 sew0 haul1")
assert(ranks_of({ does = { "cook", "sew", "haul" } }) == "cook0 sew1 haul2")
assert(ranks_of({ does = { { "cook", "sew" } }, ranks = { 0, 1 } }) == "cook0 sew1")

-- Inner lists that only group areas or pairs mean what flat ones do.
local grouped = throng.colony(grid, { tags = { { "ore", "rock" }, { "coal", "rock" } } })
grouped:submit("zones", { name = "yard", areas = { { 0, 0, 2, 1 }, { 4, 0, 2, 1 } } })
grouped:submit("jobs", { type = "smelt", needs = { { "ore", 2 }, { coal = 1 } }, after = {} })
refuses("not an array", grouped.submit, grouped, "stockpiles", { accepts = { { "ore" } } })

local colony = throng.colony(grid, { tags = { berry = "food" } })
colony:submit("workers", { name = "ada", at = { 0, 0 }, does = { "gather", "haul" } })
colony:submit("jobs", { type = "gather", at = { 2, 0 }, makes = { berry = 3 } })
colony:submit("stockpiles", { area = { 8, 0, 2, 1 }, accepts = { "food" } })
colony:submit("items", { kind = "rock", at = { 1, 0 }, forbidden = true })
refuses("did you mean 'count'?", colony.submit, colony, "items", { kind = "rock", cuont = 1 })
refuses("whole number", colony.submit, colony, "items", { kind = "rock", count = 0.5 })
for tick = 1, 400 do
  colony:tick()
  if tick == 100 then colony = throng.load_colony(colony:save()) end
  collectgarbage()
end
local workers, count = colony:workers()
assert(count == 1 and workers[0].x == 8 and colony:totals().units_hauled == 3)
assert(colony:explain({ 1, 0 }):find("It is forbidden"))
assert(colony:explain("ada"):find("worker 'ada'"))
colony:destroy()
refuses("colony is destroyed", colony.tick, colony)
grid:find_path({ 0, 0 }, { 1, 0 })
grid:destroy()
refuses("is destroyed", grid.find_path, grid, { 0, 0 }, { 1, 0 })

require("luajit_colony_test")
require("luajit_minds_test")
