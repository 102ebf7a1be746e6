-- Lua's values as the C API wants them: the fields of a command, and the values of a mind.
local ffi, native = require("ffi"), require("throng.native")
local C = native.C

-- Sorted, since the order of a table's keys differs from run to run.
local function sorted_names(members)
  local names = {}
  for name in pairs(members) do
    if type(name) == "string" then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

local function is_whole(value)
  if type(value) == "number" then return value % 1 == 0 and math.abs(value) < 2 ^ 63 end
  return ffi.istype("int64_t", value) or ffi.istype("uint64_t", value)
end

-- Gives a Lua number, or the 64 bits themselves if that would round them.
local function number_of(integer)
  local number = tonumber(integer)
  return math.abs(number) < 2 ^ 53 and number or integer
end

-- C would take the text to end there.
local function checked_text(value, key)
  if type(value) ~= "string" then error("'" .. key .. "' must be a string", 0) end
  if value:find("\0", 1, true) then error("'" .. key .. "' may not hold a zero byte", 0) end
  return value
end

-- Only a mind tells true from 1.
local takes_flags = { value = true, values = true }

local takes_position = { at = true, centre = true, from = true, to = true }

-- Gives a key's value, with a position of any form as a list.
local function value_of(members, key)
  local value = members[key]
  local is_named = type(value) == "table" and value.x or ffi.istype("throng_position", value)
  return takes_position[key] and is_named and { native.coordinates(value) } or value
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
    fields[#fields + 1] = { key = key, text = checked_text(value, key) }
  elseif type(value) == "boolean" then
    local count = takes_flags[key] and C.THRONG_FIELD_FLAG or 1
    fields[#fields + 1] = { key = key, count = count, numbers = { value } }
  elseif value % 1 == 0 then
    fields[#fields + 1] = { key = key, count = 1, numbers = { value } }
  else
    error("'" .. key .. "' must be a whole number", 0)
  end
end

-- The fields point to the strings of `members`, so keep that for as long as they are used.
local function fields_of(members)
  local fields = {}
  for _, key in ipairs(sorted_names(members)) do
    add_fields(key, value_of(members, key), fields)
  end
  return ffi.new("throng_field[?]", #fields, fields), #fields
end

-- Gives an array of `throng_value` for a list of `count` that may have holes. It points to the
-- strings of the list.
local function to_values(list, count)
  local values = ffi.new("throng_value[?]", count)
  for i = 1, count do
    local value, made = list[i], values[i - 1]
    if type(value) == "string" then
      made.type, made.text = C.THRONG_VALUE_TEXT, checked_text(value, "value")
    elseif type(value) == "boolean" then
      made.type, made.number = C.THRONG_VALUE_FLAG, value and 1 or 0
    elseif is_whole(value) then
      made.type, made.number = C.THRONG_VALUE_NUMBER, value
    elseif value ~= nil then
      error("a mind takes whole numbers, strings, booleans and nil, but not " .. tostring(value), 0)
    end
  end
  return values
end

local function from_value(value)
  if value.type == C.THRONG_VALUE_TEXT then return ffi.string(value.text) end
  if value.type == C.THRONG_VALUE_NUMBER then return number_of(value.number) end
  if value.type == C.THRONG_VALUE_FLAG then return value.number ~= 0 end
  return nil
end

local function push(list, value)
  list.count = list.count + 1
  list[list.count] = value
end

local function push_pair(list, key, value)
  push(list, key)
  push(list, value)
end

local function push_position(list, at)
  for _, coordinate in ipairs({ native.coordinates(at) }) do push(list, coordinate) end
end

-- A list repeats its key, and amounts are "needs.log", 2.
local function push_key(list, key, value)
  if type(value) ~= "table" then return push_pair(list, key, value) end
  if next(value) == nil then return push_pair(list, key, nil) end
  for _, element in ipairs(value) do
    if type(element) == "table" and type(element[1]) == "string" then
      error("'" .. key .. "' cannot have an inner list in a mind's call; use colony:submit", 0)
    end
    push_key(list, key, element)
  end
  for _, name in ipairs(sorted_names(value)) do
    push_pair(list, key .. "." .. name, value[name])
  end
end

local function push_keys(list, members, call)
  for _, key in ipairs(sorted_names(members)) do
    local value = value_of(members, key)
    if call == "post" and key == "at" then
      for i, coordinate in ipairs({ native.coordinates(value) }) do
        push_pair(list, ("xyz"):sub(i, i), coordinate)
      end
    else
      push_key(list, key, value)
    end
  end
end

-- Gives the arguments of a mind's call without tables, in a list that may have holes and so has its
-- `count`. A table is a position, except where `post` and `command` take their keys.
local function flat_arguments(call, ...)
  local list, keys_at = { count = 0 }, call == "post" and 1 or call == "command" and 2
  for i = 1, select("#", ...) do
    local argument = select(i, ...)
    if type(argument) == "table" and i == keys_at then
      push_keys(list, argument, call)
    elseif type(argument) == "table" or ffi.istype("throng_position", argument) then
      push_position(list, argument)
    else
      push(list, argument)
    end
  end
  return list
end

return {
  checked_text = checked_text,
  fields_of = fields_of,
  flat_arguments = flat_arguments,
  from_value = from_value,
  is_whole = is_whole,
  number_of = number_of,
  sorted_names = sorted_names,
  to_values = to_values,
}
