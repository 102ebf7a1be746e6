-- Throng for LuaJIT and LÖVE, over the C API. docs/csharp-and-lua.md is the guide.
--
--     local throng = require("throng")
--     local grid = throng.grid({ width = 64, height = 64 })
--     local path, reached = grid:find_path({ 0, 0 }, { 40, 7 })
--
-- Positions are { x, y } or { x, y, z }, from 0. A refused call is a Lua error.
local ffi = require("ffi")
ffi.cdef(require("throng.declarations"))
local C = ffi.load(os.getenv("THRONG_LIBRARY") or "throng_c")

-- `C` has every function of the C API, and objects have its `handle`.
local throng = { C = C }

local function check(status)
  if status ~= 0 then error(ffi.string(C.throng_last_error()), 3) end
end

local function class()
  local methods = {}
  methods.__index = methods
  -- Without waiting for the garbage collector. Later calls are errors.
  function methods:destroy()
    if self.finder then self.finder:destroy() end
    C.throng_destroy(ffi.gc(self.handle, nil))
  end
  return methods
end

-- Calls `make(..., out)`, and gives an object of the class for the handle.
local function create(methods, type_name, make, ...)
  local out = ffi.new(type_name .. "*[1]")
  local arguments = { ... }
  arguments[select("#", ...) + 1] = out
  check(make(unpack(arguments, 1, select("#", ...) + 1)))
  return setmetatable({ handle = ffi.gc(out[0], C.throng_destroy) }, methods)
end

local function options(type_name, members)
  local made = ffi.new(type_name)
  made.struct_size = ffi.sizeof(type_name)
  for name, value in pairs(members) do made[name] = value end
  return made
end

local function position(at)
  return ffi.new("throng_position", at[1], at[2], at[3] or 0)
end

local size = ffi.new("size_t[1]")
local text = ffi.new("const char*[1]")

local function save(write, handle)
  local bytes = ffi.new("const void*[1]")
  check(write(handle, bytes, size))
  return ffi.string(bytes[0], size[0])
end

local Executor = class()
local executor

local function threads()
  executor = executor or create(Executor, "throng_executor", C.throng_executor_create,
    options("throng_executor_options", {}))
  return executor.handle
end

local Grid = class()

-- Of `width` and `height`, and perhaps `levels`, `neighbours` and `voxel`.
function throng.grid(members)
  return create(Grid, "throng_grid", C.throng_grid_create, options("throng_grid_options", members))
end

function throng.load_grid(bytes)
  return create(Grid, "throng_grid", C.throng_grid_load, bytes, #bytes)
end

function Grid:save()
  return save(C.throng_grid_save, self.handle)
end

-- A cost of 0 is a wall, and 1 even ground.
function Grid:set(at, cost, ladder)
  if cost % 1 ~= 0 or cost < 0 or cost > 255 then
    error("a cost is a whole number from 0 to 255", 2)
  end
  local tile = ffi.new("throng_tile", cost, ladder and 1 or 0)
  check(C.throng_grid_set_tiles(self.handle, position(at), tile, 1))
end

local function cost_of(read, handle, at)
  local tile = ffi.new("throng_tile")
  check(read(handle, position(at), 1, tile))
  return tile.cost
end

function Grid:cost(at)
  return cost_of(C.throng_grid_tiles, self.handle, at)
end

function Grid:connected(from, to)
  local areas = ffi.new("uint32_t[2]")
  local ends = ffi.new("throng_position[2]", position(from), position(to))
  check(C.throng_grid_areas(self.handle, 0, ends, 2, areas))
  return areas[0] ~= 0 and areas[0] == areas[1]
end

local function query(from, to, terms)
  local made = ffi.new("throng_query", { from = position(from), to = position(to) })
  for name, value in pairs(terms or {}) do made[name] = value end
  return made
end

local Pathfinder = class()

-- Gives the tiles, and whether they reach the goal. `terms`: beside, closest, fast, range, mover.
function Grid:find_path(from, to, terms)
  self.finder = self.finder
    or create(Pathfinder, "throng_pathfinder", C.throng_pathfinder_create, self.handle, nil)
  local paths = ffi.new("const throng_path*[1]")
  check(C.throng_pathfinder_find(self.finder.handle, query(from, to, terms), 1, paths))
  local tiles = {}
  for i = 0, paths[0].count - 1 do
    local at = paths[0].tiles[i]
    tiles[i + 1] = { at.x, at.y, at.z }
  end
  return tiles, paths[0].reached ~= 0
end

local Pursuit = class()
local chase_states = { [0] = "closing", "arrived", "cut_off", "waiting" }

function Grid:pursuit()
  return create(Pursuit, "throng_pursuit", C.throng_pursuit_create, self.handle, nil)
end

-- Gives the next tile, and the state.
function Pursuit:step(hunter, target, terms)
  local chase = ffi.new("throng_chase")
  check(C.throng_pursuit_step(self.handle, query(hunter, target, terms), 1, chase))
  return { chase.next.x, chase.next.y, chase.next.z }, chase_states[chase.state]
end

local Board = class()
local actions = { [0] = "fetch", "deliver", "work", "store", "assist", "use" }

local function open_board(grid, make, ...)
  local board = create(Board, "throng_board", make,
    options("throng_board_options", { grid = grid and grid.handle, executor = threads() }), ...)
  board.grid = grid -- The options do not keep it from being collected meanwhile.
  return board
end

-- Ids, kinds and types are your own numbers. Without a grid, everything can be reached.
function throng.board(grid)
  return open_board(grid, C.throng_board_create)
end

function throng.load_board(bytes, grid)
  return open_board(grid, C.throng_board_load, bytes, #bytes)
end

function Board:save()
  return save(C.throng_board_save, self.handle)
end

-- The members are those of the C struct. `lists` has the type and the count of each that is a list.
local function record(board, call, type_name, members, lists)
  local made, kept = ffi.new(type_name), {}
  for name, value in pairs(members) do
    if lists[name] then
      kept[name] = ffi.new(lists[name][1] .. "[?]", #value, value)
      made[lists[name][2]] = #value
    end
    made[name] = kept[name] or value
  end
  board.kept = kept -- The struct's pointers do not keep its lists from being collected.
  check(call(board.handle, made, 1))
end

function Board:set_worker(worker)
  record(self, C.throng_board_set_workers, "throng_worker", worker,
    { does = { "uint16_t", "type_count" } })
end

function Board:set_stack(stack)
  record(self, C.throng_board_set_stacks, "throng_stack", stack, {})
end

function Board:set_site(site)
  record(self, C.throng_board_set_sites, "throng_site", site,
    { accepts = { "uint16_t", "kind_count" } })
end

function Board:post(job)
  record(self, C.throng_board_post, "throng_job", job, {
    needs = { "throng_need", "need_count" },
    makes = { "throng_need", "make_count" },
    after = { "uint64_t", "after_count" },
  })
end

function Board:cancel(job)
  check(C.throng_board_cancel(self.handle, job, ffi.new("const uint64_t*[1]"), size))
end

function Board:request_work(worker, at)
  check(C.throng_board_request_work(self.handle, ffi.new("uint64_t[1]", worker), position(at), 1))
end

function Board:interrupt(worker)
  check(C.throng_board_interrupt(self.handle, ffi.new("uint64_t[1]", worker), 1))
end

local function step_of(step)
  if step.ticket == 0 then return { worker = tonumber(step.worker), action = "stop" } end
  return {
    ticket = step.ticket,
    worker = tonumber(step.worker),
    action = actions[step.action],
    at = { step.at.x, step.at.y, step.at.z },
    job = step.has_job ~= 0 and tonumber(step.job) or nil,
    stack = tonumber(step.stack),
    site = tonumber(step.site),
    kind = step.kind,
    quantity = tonumber(step.quantity),
  }
end

-- What workers are to do now: what the board has changed, and then new assignments.
function Board:step()
  local changed, begun, steps = {}, {}, ffi.new("const throng_step*[1]")
  local function take(call, list)
    check(call(self.handle, steps, size))
    for i = 0, tonumber(size[0]) - 1 do list[#list + 1] = step_of(steps[0][i]) end
  end
  take(C.throng_board_step, begun)
  take(C.throng_board_take_changes, changed)
  for _, step in ipairs(begun) do changed[#changed + 1] = step end
  return changed
end

-- Gives the next step, or nil if the report has changed nothing.
function Board:report(ticket)
  local step = ffi.new("throng_step")
  check(C.throng_board_report(self.handle, ffi.new("uint64_t[1]", ticket), 1, step))
  return step.is_refused == 0 and step_of(step) or nil
end

function Board:explain_job(job)
  check(C.throng_board_explain(self.handle, C.THRONG_JOBS, job, text))
  return ffi.string(text[0])
end

-- Sorted, since the order of a table's keys differs from run to run.
local function sorted_names(members)
  local names = {}
  for name in pairs(members) do
    if type(name) == "string" then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

local function add_fields(key, value, fields)
  if type(value) == "table" then
    if next(value) == nil then fields[#fields + 1] = { key = key } end
    for _, element in ipairs(value) do
      local is_inner_list = type(element) == "table" and #element > 0
      if is_inner_list then fields[#fields + 1] = { key = key, count = C.THRONG_FIELD_OPEN } end
      add_fields(key, element, fields)
      if is_inner_list then fields[#fields + 1] = { key = key, count = C.THRONG_FIELD_CLOSE } end
    end
    for _, name in ipairs(sorted_names(value)) do
      add_fields(key, name, fields)
      add_fields(key, value[name], fields)
    end
  elseif type(value) == "string" then
    fields[#fields + 1] = { key = key, text = value }
  elseif type(value) == "boolean" or value % 1 == 0 then
    fields[#fields + 1] = { key = key, count = 1, numbers = { value } }
  else
    error("'" .. key .. "' must be a whole number", 0)
  end
end

local function fields_of(members)
  local fields = {}
  for _, key in ipairs(sorted_names(members)) do add_fields(key, members[key], fields) end
  return ffi.new("throng_field[?]", #fields, fields), #fields
end

local Colony = class()

-- On a copy of the grid.
function throng.colony(grid, settings)
  local fields, count = fields_of(settings or {})
  local colony = create(Colony, "throng_colony", C.throng_colony_create,
    options("throng_colony_options",
      { executor = threads(), grid = grid.handle, settings = fields, setting_count = count }))
  colony.kept = { fields, settings, grid }
  return colony
end

function throng.load_colony(bytes)
  return create(Colony, "throng_colony", C.throng_colony_load,
    options("throng_colony_options", { executor = threads() }), bytes, #bytes)
end

function Colony:save()
  return save(C.throng_colony_save, self.handle)
end

-- `name` and the keys are those of a scenario file.
function Colony:submit(name, members)
  self.kept = members
  check(C.throng_colony_submit(self.handle, name, fields_of(members)))
end

function Colony:tick()
  check(C.throng_colony_tick(self.handle))
end

function Colony:cost(at)
  return cost_of(C.throng_colony_tiles, self.handle, at)
end

function Colony:totals()
  local totals, numbers = ffi.new("throng_totals"), {}
  check(C.throng_colony_totals(self.handle, totals))
  for name in ("tick workers jobs_open jobs_done units_hauled tiles_walked"):gmatch("%S+") do
    numbers[name] = tonumber(totals[name])
  end
  return numbers
end

local owners = setmetatable({}, { __mode = "k" }) -- An array keeps its colony alive.

-- These give a C array, which counts from 0 and lasts until the next call on the colony, and its
-- length.
local function list(element, call, argument)
  local out = ffi.new("const " .. element .. "*[1]")
  return function(self, given)
    if argument then
      check(call(self.handle, given or argument, out, size))
    else
      check(call(self.handle, out, size))
    end
    local first = out[0]
    owners[first] = self
    return first, tonumber(size[0])
  end
end
Colony.workers = list("throng_colonist", C.throng_colony_workers, 1)
Colony.items = list("throng_mark", C.throng_colony_marks, C.THRONG_STACKS)
Colony.jobs = list("throng_mark", C.throng_colony_marks, C.THRONG_JOBS)
Colony.stockpiles = list("throng_mark", C.throng_colony_marks, C.THRONG_SITES)
Colony.events = list("throng_event", C.throng_colony_events)

function Colony:warnings()
  check(C.throng_colony_warnings(self.handle, text))
  return ffi.string(text[0])
end

-- Of a name or a position.
function Colony:explain(subject)
  local is_name = type(subject) == "string"
  check(C.throng_colony_explain(self.handle, is_name and subject or nil,
    not is_name and position(subject) or nil, text))
  return ffi.string(text[0])
end

return throng
