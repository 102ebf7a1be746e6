-- A colony: making, ticking and saving one, its commands, its events and its rows.
local ffi, native, values = require("ffi"), require("throng.native"), require("throng.values")
local actions, definitions = require("throng.actions"), require("throng.definitions")
local records = require("throng.records")
local C, check, size, text = native.C, native.check, native.size, native.text

local colonies = {}
local Colony = native.class()
for _, part in ipairs({ "throng.minds", "throng.queries" }) do
  for name, method in pairs(require(part)) do Colony[name] = method end
end

local function open_colony(members, make, ...)
  members.executor = native.threads()
  local colony = native.create(Colony, "throng_colony", make,
    native.options("throng_colony_options", members), ...)
  colony.actions, colony.running = {}, {}
  colony:subscribe({ "join", "moved", "tile", "done" })
  return colony
end

-- On a copy of the grid.
function colonies.create(grid, settings)
  local fields, count = values.fields_of(settings or {})
  local colony = open_colony({ grid = grid.handle, settings = fields, setting_count = count },
    C.throng_colony_create)
  colony.kept = { fields, settings, grid }
  return colony
end

-- `scripts` lists the scripts of blocks that its trees have, if any.
function colonies.load(bytes, scripts)
  local first, count, kept = definitions.scripts_of(scripts or {})
  local saved, length = native.saved_bytes(bytes)
  local colony = open_colony({}, C.throng_colony_load_with_scripts, saved, length, first, count)
  colony.kept = kept
  return colony
end

local destroy = Colony.destroy

function Colony:destroy()
  actions.close(self, destroy)
end

function Colony:save()
  return native.save(C.throng_colony_save, self.handle)
end

-- Of `kinds`, `needs` and `trees`, each by name and with the keys of a scenario file.
function Colony:define(members)
  local made
  made, self.kept = definitions.definitions_of(members)
  check(C.throng_colony_define(self.handle, made))
end

-- Runs a tick, and then the functions in `actions` whose turn it is.
function Colony:tick()
  actions.refuse_reentry(self)
  check(C.throng_colony_tick(self.handle))
  actions.serve(self)
end

-- For a paused game, in place of `tick`. Gives how many commands it ran.
function Colony:apply_commands()
  actions.refuse_reentry(self)
  check(C.throng_colony_apply_commands(self.handle, size))
  local count = tonumber(size[0])
  actions.serve(self)
  return count
end

local number = ffi.new("uint64_t[1]")

-- Gives its digits, since a Lua number would round it.
function Colony:hash()
  check(C.throng_colony_hash(self.handle, number))
  return tostring(number[0]):match("%d+")
end

function Colony:audit()
  check(C.throng_colony_audit(self.handle))
end

-- Commands. `name` and the keys are those of a scenario file.

function Colony:fields_of(members)
  self.kept = members
  return values.fields_of(members)
end

-- Queues a command, and gives its number.
function Colony:submit(name, members)
  local fields, count = self:fields_of(members)
  check(C.throng_colony_queue(self.handle, name, fields, count, number))
  return records.number(number[0])
end

-- Runs a command now, and gives its result.
function Colony:apply(name, members)
  return records.one(records.result, "throng_command_result", C.throng_colony_apply, self.handle,
    name, self:fields_of(members))
end

local added_by = { workers = "workers", jobs = "jobs", items = "stacks", stockpiles = "stockpiles" }

-- Applies "workers", "jobs", "items" or "stockpiles", and gives the first id that it added.
function Colony:add(name, members)
  local list = added_by[name]
  if not list then error("'" .. tostring(name) .. "' adds nothing, so use apply", 2) end
  local result = self:apply(name, members)
  return result[list][1] or error(result.warnings[#result.warnings] or "it added nothing", 2)
end

function Colony:result(command)
  return records.one(records.result, "throng_command_result", C.throng_colony_result, self.handle,
    command)
end

local results = records.rows("throng_command_result", C.throng_colony_results)

function Colony:results()
  return records.array(records.result, results(self.handle))
end

function Colony:warnings()
  check(C.throng_colony_warnings(self.handle, text))
  return ffi.string(text[0])
end

-- Gives a command as a string for the players of a lockstep game, and does not submit it.
function Colony:pack(name, members, at_once)
  local bytes, fields, count = ffi.new("const void*[1]"), self:fields_of(members)
  check(C.throng_colony_pack(self.handle, name, fields, count, at_once and 1 or 0, bytes, size))
  return ffi.string(bytes[0], size[0])
end

function Colony:submit_packed(bytes)
  check(C.throng_colony_submit_packed(self.handle, bytes, #bytes, number))
  return records.number(number[0])
end

-- Events.

local event_kinds, event_number = native.constants("THRONG_EVENT_")

-- Replaces the kinds that `full_events` gives: a list of their names, or "all".
function Colony:subscribe(kinds)
  local wanted, bits = {}, 0ULL
  if kinds == "all" then kinds = { event_kinds[0], unpack(event_kinds) } end
  if type(kinds) ~= "table" then
    error('subscribe takes a list of names, such as { "used" }, or "all"', 2)
  end
  for _, name in ipairs(kinds) do wanted[event_number(name, "kinds")] = true end
  for kind in pairs(event_kinds) do
    -- The actions need that one, whether or not the game does.
    if wanted[kind] or kind == C.THRONG_EVENT_SCRIPT_ENDED then bits = bits + 2ULL ^ kind end
  end
  check(C.throng_colony_subscribe(self.handle, bits))
  self.hides_script_ends = not wanted[C.THRONG_EVENT_SCRIPT_ENDED]
end

local function event_list(call)
  local rows = records.rows("throng_full_event", call)
  return function(self)
    local all, first, count = {}, rows(self.handle)
    for i = 0, count - 1 do
      if first[i].kind ~= C.THRONG_EVENT_SCRIPT_ENDED or not self.hides_script_ends then
        all[#all + 1] = records.event(first[i])
      end
    end
    return all
  end
end
Colony.full_events = event_list(C.throng_colony_full_events)
Colony.state_as_events = event_list(C.throng_colony_state_as_events)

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

-- These give such an array too, which lasts until the same function is called again.
for _, name in ipairs({ "worker", "cargo", "job", "stack", "stockpile", "danger" }) do
  local rows = records.rows("throng_" .. name .. "_row", C["throng_colony_" .. name .. "_rows"])
  Colony[name .. "_rows"] = function(self, blend)
    local first, count = rows(self.handle, name == "worker" and (blend or 1))
    owners[first] = self
    return first, count
  end
end

return colonies
