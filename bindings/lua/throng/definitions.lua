-- Kinds, needs, trees and scripts with the keys of a scenario file, as the structs of the C API.
--
-- Each key has a writer, `write(struct, value, key, kept)`. A struct's pointers keep nothing from
-- being collected, so all that they point to goes in the list `kept`.
local ffi, native, values = require("ffi"), require("throng.native"), require("throng.values")
local C = native.C

local function refuse(key, why) error("'" .. key .. "' " .. why, 0) end

local function keep(kept, value)
  kept[#kept + 1] = value
  return value
end

local function table_of(value, key)
  return type(value) == "table" and value or refuse(key, "must be a table")
end

local function set_number(struct, member, value, key, least)
  if not values.is_whole(value) then refuse(key, "must be a whole number") end
  struct[member] = value
  if value < least or struct[member] ~= value then refuse(key, "is out of range") end
end

-- Each of these gives a writer. `member` is the struct's, and the key itself if it is left out.

local function number(least, member)
  return function(struct, value, key) set_number(struct, member or key, value, key, least) end
end

-- For a member in which 0 means the default.
local function number_or_zero(member)
  return function(struct, value, key)
    set_number(struct, member or key, value, key, 0)
    if value == 0 then struct[member or key] = C.THRONG_ZERO end
  end
end

local function flag(member)
  return function(struct, value, key)
    if type(value) ~= "boolean" then refuse(key, "must be true or false") end
    struct[member] = value
  end
end

local function text(member)
  return function(struct, value, key, kept)
    struct[member or key] = keep(kept, values.checked_text(value, key))
  end
end

local function constant(prefix)
  local _, number_of = native.constants(prefix)
  return function(struct, value, key) struct[key] = number_of(value, key) end
end

local function fill(struct, members, writers, what, kept)
  for key, value in pairs(table_of(members, what)) do
    local write = writers[key]
      or error(("%s has no key '%s'; its keys are %s")
        :format(what, tostring(key), table.concat(values.sorted_names(writers), ", ")), 0)
    write(struct, value, key, kept)
  end
end

-- Gives a C array, of which `write(element, entry, kept)` sets each element, and its length.
local function array_of(type_name, entries, write, kept)
  local array = keep(kept, ffi.new(type_name .. "[?]", #entries))
  for i, entry in ipairs(entries) do write(array[i - 1], entry, kept) end
  return array, #entries
end

local function sequence_of(value, key)
  if #values.sorted_names(table_of(value, key)) ~= 0 then refuse(key, "must be a list") end
  return value
end

local function list(type_name, count, write)
  return function(struct, value, key, kept)
    struct[key], struct[count] = array_of(type_name, sequence_of(value, key), write, kept)
  end
end

-- For a table by name. `write` gets each value, and the name is the element's `name`.
local function by_name(type_name, count, write)
  return function(struct, value, key, kept)
    if #table_of(value, key) ~= 0 then refuse(key, "must be a table by name") end
    struct[key], struct[count] = array_of(type_name, values.sorted_names(value),
      function(element, name)
        write(element, value[name], kept, name)
        element.name = keep(kept, values.checked_text(name, key))
      end, kept)
  end
end

local function amounts(count)
  return by_name("throng_amount", count, function(amount, quantity, _, name)
    set_number(amount, "quantity", quantity, name, 1)
  end)
end

local function names(count)
  return function(struct, value, key, kept)
    local array = keep(kept, ffi.new("const char*[?]", #sequence_of(value, key)))
    for i, name in ipairs(value) do array[i - 1] = keep(kept, values.checked_text(name, key)) end
    struct[key], struct[count] = array, #value
  end
end

local function filler(what, writers)
  return function(struct, members, kept) fill(struct, members, writers, what, kept) end
end

local write_kind = filler("a kind", {
  weight = number(1), spoils = number(0), batch = number(0), holds = number(0),
  spoils_into = text(), installs = text(), fixed = flag("is_fixed"),
  equipment = flag("is_equipment"), tags = names("tag_count"), bonuses = amounts("bonus_count"),
})

local write_need = filler("a need", {
  ticks = number(1), takes = number(1), start = number(0), above = number(1), least = number(1),
  priority = number(1), use = amounts("use_count"),
})

local function limit(block, value, key)
  set_number(block, key, value, key, -math.huge)
  block["has_" .. key] = 1
end

local write_block = filler("a block", {
  name = text(), type = constant("THRONG_BLOCK_"), blocks = names("block_count"),
  condition = text(), body = text(), ["then"] = text("body"), otherwise = text(),
  times = number(0), ticks = number(1), ["function"] = text(), min = limit, max = limit,
  arguments = function(block, value, key, kept)
    block.arguments = keep(kept, values.to_values(keep(kept, sequence_of(value, key)), #value))
    block.argument_count = #value
  end,
})

local write_script = filler("a script", {
  name = text(), start = text(), blocks = list("throng_block", "block_count", write_block),
})

local function bare(_, value, key)
  if value ~= true then refuse(key, "must be true") end
end

local function unless_true(write)
  return function(step, value, ...)
    if value ~= true then write(step, value, ...) end
  end
end

-- A step has exactly one of these keys.
local step_types = {
  work = { C.THRONG_DO_WORK, bare },
  idle = { C.THRONG_DO_IDLE, bare },
  flee = { C.THRONG_DO_FLEE, unless_true(number_or_zero("ticks")) },
  wait = { C.THRONG_DO_WAIT, unless_true(number(1, "ticks")) },
  wander = { C.THRONG_DO_WANDER, unless_true(number(1, "radius")) },
  use = { C.THRONG_DO_USE, amounts("use_count") },
  action = { C.THRONG_DO_HOST, text() },
  walk_to = { C.THRONG_DO_WALK_TO, function(step, at, key)
    local x, y, z = native.coordinates(at)
    set_number(step.at, "x", x, key, 0)
    set_number(step.at, "y", y, key, 0)
    set_number(step.at, "z", z or 0, key, 0)
  end },
  script = { C.THRONG_DO_SCRIPT, function(step, script, _, kept)
    step.script = array_of("throng_script", { script }, write_script, kept)
  end },
}

local function write_step(step, members, kept)
  if type(members) == "string" then
    if not step_types[members] then
      error(("there is no step '%s'; write work, idle, flee, wait or wander, or { action = %q } "
        .. "for a function in colony.actions"):format(members, members), 0)
    end
    members = { [members] = true }
  end
  local writers, chosen = { satisfies = text(), only_if = amounts("only_if_count") }, 0
  for key, step_type in pairs(step_types) do
    writers[key] = step_type[2]
    if table_of(members, "steps")[key] ~= nil then step.type, chosen = step_type[1], chosen + 1 end
  end
  if members.use then writers.ticks = number_or_zero() end
  fill(step, members, writers, "a step", kept)
  if chosen ~= 1 then
    error("a step has one of " .. table.concat(values.sorted_names(step_types), ", "), 0)
  end
end

local node_writers = {
  name = text(), need = text(), memory = text(), when = constant("THRONG_WHEN_"),
  priority = number(0), least = number(0), cooldown = number(0), retry = number_or_zero(),
  hysteresis = number_or_zero(), steps = list("throng_tree_step", "step_count", write_step),
}

-- Fills a node, and puts `place` before any error.
local function fill_node(place, node, members, kept)
  local succeeded, message = pcall(fill, node, members, node_writers, "a node", kept)
  if not succeeded then error(place .. ": " .. message, 0) end
end

node_writers.children = list("throng_tree_node", "child_count", function(node, members, kept)
  local name = table_of(members, "children").name or members.need
  fill_node(name and "node '" .. tostring(name) .. "'" or "a node without a name", node, members,
    kept)
end)

-- As in a scenario file, a list of nodes stands for a root with those children.
local function write_tree(root, members, kept, name)
  if #table_of(members, name) ~= 0 then members = { children = members } end
  fill_node("tree '" .. name .. "'", root, members, kept)
end

local write_definitions = filler("a table of definitions", {
  kinds = by_name("throng_kind_definition", "kind_count", write_kind),
  needs = by_name("throng_need_definition", "need_count", write_need),
  trees = by_name("throng_tree_node", "tree_count", write_tree),
})

-- Each gives last what must be kept for as long as the rest is used.
local definitions = {}

function definitions.definitions_of(members)
  local made, kept = native.options("throng_definitions", {}), {}
  write_definitions(made, members, kept)
  return made, kept
end

function definitions.scripts_of(scripts)
  local kept = {}
  local all = sequence_of(scripts, "scripts")
  local first, count = array_of("throng_script", all, write_script, kept)
  return first, count, kept
end

return definitions
