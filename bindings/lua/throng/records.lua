-- The structs that a colony gives, as tables that last. Each reader is a function of the C value.
local ffi, native, values = require("ffi"), require("throng.native"), require("throng.values")
local C, number, text = native.C, values.number_of, ffi.string

local function flag(value) return value ~= 0 end
local function position(at) return { at.x, at.y, at.z } end
local function id(value) return value ~= 0 and number(value) or nil end
local function activity(value) return text(C.throng_activity_name(value)) end

local function named(prefix)
  local names = native.constants(prefix)
  return function(value) return names[value] end
end

local function array(read, first, count)
  local all = {}
  for i = 1, tonumber(count) do all[i] = read(first[i - 1]) end
  return all
end

-- These two read a member that is an array, whose length is the member `count`.
local function list(read, count)
  return function(first, struct) return array(read, first, struct[count]) end
end

local function amounts(count)
  return function(first, struct)
    local by_name = {}
    for i = 0, struct[count] - 1 do by_name[text(first[i].name)] = number(first[i].quantity) end
    return by_name
  end
end

-- Reads a member that counts only if the member `condition` is set.
local function only_if(condition, read)
  return function(value, struct) return struct[condition] ~= 0 and read(value) or nil end
end

-- `groups` has a reader for each string of names of members.
local function record(groups)
  local readers = {}
  for names, read in pairs(groups) do
    for name in names:gmatch("%S+") do readers[name] = read end
  end
  return function(struct)
    local made = {}
    for name, read in pairs(readers) do
      -- `ffi.string` would take a second argument for a length.
      made[name] = read == text and text(struct[name]) or read(struct[name], struct)
    end
    return made
  end
end

local function id_range(range)
  local ids = {}
  for i = 1, tonumber(range.count) do ids[i] = number(range.first) + i - 1 end
  return ids
end

local function lines(joined)
  local all = {}
  for line in text(joined):gmatch("[^\n]+") do all[#all + 1] = line end
  return all
end

local function unless_negative(value) return value >= 0 and value or nil end

local tile = record({ ["cost surface"] = number, ladder = flag })
local traits = record({ ["made material owner quality"] = number })
local task, order, reason = named("THRONG_TASK_"), named("THRONG_ORDER_"), named("THRONG_REASON_")

local records = { array = array, id = id, number = number }

records.totals = record({
  ["tick workers jobs_open jobs_done units_hauled tiles_walked"] = number,
})

records.result = record({
  command = number,
  ["workers jobs stockpiles"] = id_range,
  stacks = list(number, "stack_count"),
  warnings = lines,
  error = only_if("status", text),
})

records.event = record({
  kind = named("THRONG_EVENT_"),
  cause = named("THRONG_CAUSE_"),
  ["worker job stack stockpile target"] = id,
  ["tick worker_user job_user user quantity until number priority movers"] = number,
  ["type item rate need fraction mover"] = number,
  ["at from"] = position,
  ["repeats is_carried is_forbidden one_way"] = flag,
  activity = activity, order = order, task = task, tile = tile, traits = traits,
})

records.worker = record({
  ["id user progress work arrives until ticks_per_tile carry mover"] = number,
  ["job carried_by"] = id,
  ["name job_type action zone owner"] = text,
  ["at facing"] = position,
  activity = activity, holds = flag, range = unless_negative, task = task,
  bed = only_if("has_bed", position),
  path = list(position, "path_count"),
  cargo = amounts("cargo_count"),
  needs = amounts("need_count"),
  skills = amounts("skill_count"),
  rates = amounts("rate_count"),
  does = list(text, "type_count"),
  ranks = list(number, "type_count"),
  targeted_by = list(number, "targeted_by_count"),
  kit = list(record({ kind = text, quantity = number, traits = traits }), "kit_count"),
  orders = list(
    record({ command = number, ["job stack"] = id, to = position, kind = order, is_active = flag }),
    "order_count"),
})

records.job = record({
  ["id user progress work priority rate"] = number,
  ["forced_on target stack"] = id,
  ["name type owner missing sentence"] = text,
  ["is_scaffold is_finishing"] = flag,
  at = position, reason = reason,
  keep = only_if("is_bill", number),
  becomes = only_if("reshapes", tile),
  workers = list(number, "worker_count"),
  needs = amounts("need_count"),
  tools = amounts("tool_count"),
  makes = amounts("make_count"),
  delivered = amounts("delivered_count"),
})

records.stack = record({
  ["id user quantity claimed age spoils_at quality"] = number,
  ["stockpile set_aside_for"] = id,
  ["kind owner material"] = text,
  at = position, is_forbidden = flag,
  claimers = list(number, "claimer_count"),
})

records.stockpile = record({
  ["id user capacity priority"] = number,
  ["owner filter"] = text,
  is_mixed = flag,
  tiles = list(position, "tile_count"),
  accepts = list(text, "kind_count"),
  contents = amounts("content_count"),
})

records.tile = record({
  ["in_danger is_scaffold"] = flag,
  stockpile = id, tile = tile,
  workers = list(number, "worker_count"),
  jobs = list(number, "job_count"),
  stacks = list(number, "stack_count"),
})

records.stock = record({ ["total stored forbidden in_use"] = number })

records.explanation = record({
  ["id user quantity"] = number,
  ["job blocked_by"] = id,
  ["subject sentence job_name kind"] = text,
  at = position, reason = reason, state = named("THRONG_STATE_"),
  workers = list(number, "worker_count"),
  path = list(position, "path_count"),
})

records.turn = record({
  ["worker call calls_made result_count"] = number,
  action = text,
  results = list(values.from_value, "result_count"),
})

records.call = record({
  ["worker call argument_count"] = number,
  ["function"] = text,
  arguments = list(values.from_value, "argument_count"),
})

records.notice = record({
  worker = number,
  ["subject text"] = text,
  kind = named("THRONG_NOTICE_"),
})

records.verdict = record({
  ["name step sentence"] = text,
  ["depth bound"] = number,
  kind = named("THRONG_VERDICT_"), priority = unless_negative,
})

-- Calls `call(..., struct_size, struct)`, and reads the struct.
function records.one(read, type_name, call, ...)
  local struct, arguments, count = ffi.new(type_name), { ... }, select("#", ...)
  arguments[count + 1], arguments[count + 2] = ffi.sizeof(type_name), struct
  native.check(call(unpack(arguments, 1, count + 2)))
  return read(struct)
end

-- Gives a function that calls `call(handle[, argument], struct_size, first, count)`, and gives the
-- C array and its length.
function records.rows(type_name, call)
  local first, struct_size = ffi.new("const " .. type_name .. "*[1]"), ffi.sizeof(type_name)
  return function(handle, argument)
    if argument then
      native.check(call(handle, argument, struct_size, first, native.size))
    else
      native.check(call(handle, struct_size, first, native.size))
    end
    return first[0], tonumber(native.size[0])
  end
end

return records
