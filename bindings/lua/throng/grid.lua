-- Grids, paths and pursuits.
local ffi, native = require("ffi"), require("throng.native")
local C, check, class, create = native.C, native.check, native.class, native.create
local cost_of, options, position = native.cost_of, native.options, native.position

local grids = {}
local Grid = class()

-- Of `width` and `height`, and perhaps `levels`, `neighbours` and `voxel`.
function grids.create(members)
  return create(Grid, "throng_grid", C.throng_grid_create, options("throng_grid_options", members))
end

function grids.load(bytes)
  return create(Grid, "throng_grid", C.throng_grid_load, native.saved_bytes(bytes))
end

function Grid:save()
  return native.save(C.throng_grid_save, self.handle)
end

-- A cost of 0 is a wall, and 1 even ground.
function Grid:set(at, cost, ladder)
  if cost % 1 ~= 0 or cost < 0 or cost > 255 then
    error("a cost is a whole number from 0 to 255", 2)
  end
  local tile = ffi.new("throng_tile", cost, ladder and 1 or 0)
  check(C.throng_grid_set_tiles(self.handle, position(at), tile, 1))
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

return grids
