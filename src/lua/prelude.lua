-- The part of the sandbox that is better said in Lua, where a turn can end in the middle of it.
-- Scripts can read this file's globals, and cannot reach the table that holds them.
local native = ...
local builtins = _ENV
local concat, pcall, select, setmetatable = table.concat, pcall, select, setmetatable
local tostring, type = tostring, type

local function less(a, b)
  return a < b
end

local function merge(from, to, first, middle, last, before)
  local left, right = first, middle + 1
  for i = first, last do
    if left > middle or (right <= last and before(from[right], from[left])) then
      to[i], right = from[right], right + 1
    else
      to[i], left = from[left], left + 1
    end
  end
end

-- Stable. Lua's own takes its pivots from the clock.
local function sort(list, before)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
  end
  local size, from, to, width = #list, list, {}, 1
  while width < size do
    for first = 1, size, 2 * width do
      local middle, last = first + width - 1, first + 2 * width - 1
      merge(from, to, first, middle < size and middle or size, last < size and last or size,
        before or less)
    end
    from, to, width = to, from, 2 * width
  end
  for i = 1, from ~= list and size or 0 do
    list[i] = from[i]
  end
end
builtins.table.sort = sort

local function handle(handler, ok, ...)
  if ok then
    return true, ...
  end
  return false, select(2, pcall(handler, (...)))
end

-- Lua's own can call the handler with hooks off, where nothing would end a loop.
function builtins.xpcall(body, handler, ...)
  return handle(handler, pcall(body, ...))
end

local function nothing() end

-- The call has paid for one pass over the text, and Lua's own would search its end again and again.
local gmatch = string.gmatch
function builtins.string.gmatch(...)
  local own = gmatch(...)
  local search = own
  local function pass(first, ...)
    search = first and own or nothing
    return first, ...
  end
  return function()
    local once = search
    search = nothing
    return pass(once())
  end
end

for _, name in ipairs({ "math", "string", "table", "utf8" }) do
  builtins[name] = native.proxy(builtins[name], function()
    error("'" .. name .. "' is shared by all scripts, and cannot be changed", 2)
  end)
end

local environment = { __index = builtins, __metatable = false }
local offered = {}

-- Makes globals of the game's functions, in place of those of the last game.
local function adapt(functions)
  local say, recall, remember = functions.print, functions.recall, functions.remember
  if say then
    function functions.print(...)
      local words = { ... }
      for i = 1, select("#", ...) do
        words[i] = tostring(words[i])
      end
      say(concat(words, "\t"))
    end
  end
  if recall and remember then
    functions.memory = native.proxy(function(_, key)
      return (recall(key))
    end, function(_, key, value)
      if type(value) == "table" then
        error("'memory' holds no tables; give each value a key of its own", 2)
      end
      remember(key, value)
    end)
  end
  for name, hidden in native.entries, offered do
    builtins[name] = hidden or nil
  end
  offered = {}
  for name, value in native.entries, functions do
    offered[name], builtins[name] = builtins[name] or false, value
  end
end

local function run(file, file_name, function_name)
  local globals = setmetatable({}, environment)
  local modules
  function globals.require(name)
    modules = modules or {}
    if modules[name] == nil then
      local module = native.find_module(name)
      modules[name] = false
      modules[name] = module(globals) or true
    end
    return modules[name] or error("the module '" .. name .. "' requires itself", 2)
  end
  local result, why = file(globals)
  if function_name then
    result = type(result) == "table" and result[function_name] or rawget(globals, function_name)
    if type(result) ~= "function" then
      error(file_name .. ":1: it has no function '" .. function_name .. "'", 0)
    end
  end
  if type(result) == "function" then
    result, why = result()
  end
  return result ~= false and (result ~= nil or why == nil)
end

return run, adapt
