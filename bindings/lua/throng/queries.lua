-- A colony's queries. `things` is "workers", "jobs", "stacks" or "stockpiles".
local ffi, native, records = require("ffi"), require("throng.native"), require("throng.records")
local C, check, position = native.C, native.check, native.position
local size, text = native.size, native.text
local is_whole = require("throng.values").is_whole

local Colony = {}
local id, ids = ffi.new("uint64_t[1]"), ffi.new("const uint64_t*[1]")

local function chooser(numbers, choices)
  return function(name)
    return numbers[name] or error("'" .. tostring(name) .. "' is none of " .. choices, 3)
  end
end

local things_number = chooser({
  workers = C.THRONG_WORKERS, jobs = C.THRONG_JOBS, stacks = C.THRONG_STACKS,
  stockpiles = C.THRONG_STOCKPILES,
}, "workers, jobs, stacks and stockpiles")

local names_number = chooser({
  item = C.THRONG_STACKS, type = C.THRONG_JOBS, need = C.THRONG_NEEDS, owner = C.THRONG_OWNERS,
  material = C.THRONG_MATERIALS,
}, "item, type, need, owner and material")

function Colony:cost(at)
  return native.cost_of(C.throng_colony_tiles, self.handle, at)
end

function Colony:totals()
  local totals = ffi.new("throng_totals")
  check(C.throng_colony_totals(self.handle, totals))
  return records.totals(totals)
end

-- Gives the name for the number in an event's or a row's `item`, `type`, `need`, `owner` or
-- `material`.
function Colony:name(member, number)
  check(C.throng_colony_name(self.handle, names_number(member), number, text))
  return ffi.string(text[0])
end

-- Gives the id of a worker or a job that is given by its name or its id.
function Colony:find(things, name)
  if type(name) ~= "string" then return name end
  check(C.throng_colony_find(self.handle, things_number(things), name, id))
  return records.number(id[0])
end

-- Each gives a table with all about one thing, or nil and the reason if that is gone.
for _, name in ipairs({ "worker", "job", "stack", "stockpile" }) do
  local type_name, call = "throng_" .. name .. "_view", C["throng_colony_view_" .. name]
  local things = things_number(name .. "s")
  Colony[name] = function(self, which)
    local view, status = ffi.new(type_name), C.THRONG_OK
    if type(which) == "string" then
      status = C.throng_colony_find(self.handle, things, which, id)
      which = id[0]
    end
    if status == C.THRONG_OK then status = call(self.handle, which, ffi.sizeof(view), view) end
    if status == C.THRONG_NOT_FOUND then return nil, ffi.string(C.throng_last_error()) end
    check(status)
    return records[name](view)
  end
end

function Colony:tile(at)
  return records.one(records.tile, "throng_tile_view", C.throng_colony_view_tile, self.handle,
    position(at))
end

-- Counts a kind, a tag or a filter: all of it, or one owner's.
function Colony:stock(kind, owner)
  if owner == nil then
    return records.one(records.stock, "throng_stock", C.throng_colony_stock, self.handle, kind)
  end
  return records.one(records.stock, "throng_stock", C.throng_colony_owned_stock, self.handle, kind,
    owner)
end

-- These two give sorted ids. `matching` is a job type, or a kind, a tag or a filter.
function Colony:in_box(things, corner, opposite, matching)
  local box = ffi.new("throng_box", position(corner), position(opposite))
  check(C.throng_colony_in_box(self.handle, things_number(things), box, matching, ids, size))
  return records.array(records.number, ids[0], size[0])
end

function Colony:in_radius(things, centre, radius, matching)
  check(C.throng_colony_in_radius(self.handle, things_number(things), position(centre), radius,
    matching, ids, size))
  return records.array(records.number, ids[0], size[0])
end

-- Gives an id, or nil. `terms`: within, matching, and accept, a function of an id.
function Colony:nearest(things, to, terms)
  terms = terms or {}
  local search = native.options("throng_nearest_options", {
    things = things_number(things), to = position(to), within = terms.within,
    matching = terms.matching,
  })
  local failure, found = nil, ffi.new("uint64_t[1]")
  -- An error may not pass through the library, so it waits until the search is over.
  local accept = terms.accept and ffi.cast("int32_t (*)(void*, uint64_t)", function(_, candidate)
    if failure then return 0 end
    local succeeded, answer = pcall(terms.accept, records.number(candidate))
    if not succeeded then failure = { answer } end
    return succeeded and answer and 1 or 0
  end)
  search.accept = accept
  local status = C.throng_colony_nearest(self.handle, search, found)
  if accept then accept:free() end
  if failure then error(failure[1], 0) end
  check(status)
  return records.id(found[0])
end
jit.off(Colony.nearest) -- Compiled code may not make a C call that calls back.

-- Of a name, a position or a worker's id.
function Colony:explain(subject)
  if is_whole(subject) then
    local said = self:explanation("workers", subject)
    return said.subject .. ": " .. said.sentence
  end
  local is_name = type(subject) == "string"
  check(C.throng_colony_explain(self.handle, is_name and subject or nil,
    not is_name and position(subject) or nil, text))
  return ffi.string(text[0])
end

-- Gives a table that says why a worker is idle or a job is stuck, or who holds a stack.
function Colony:explanation(things, which)
  return records.one(records.explanation, "throng_explanation", C.throng_colony_explain_id,
    self.handle, things_number(things), self:find(things, which))
end

return Colony
