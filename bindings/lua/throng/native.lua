-- The C library, and what every class that wraps one of its handles needs.
local ffi = require("ffi")
local declarations = require("throng.declarations")
ffi.cdef(declarations)
local is_loaded, C = pcall(ffi.load, os.getenv("THRONG_LIBRARY") or "throng_c")
if not is_loaded then
  error("the library throng_c cannot be loaded; install it, or put its path in the environment "
    .. "variable THRONG_LIBRARY: " .. C, 0)
end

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

local guarded = {}

-- Has each method of a class refuse a call with a dot. A class is whole by its first object.
local function guard(methods)
  if guarded[methods] then return end
  guarded[methods] = true
  for name, method in pairs(methods) do
    if type(method) == "function" then
      methods[name] = function(self, ...)
        if getmetatable(self) ~= methods then
          error(("call '%s' with a colon, as in object:%s(...)"):format(name, name), 2)
        end
        return method(self, ...)
      end
    end
  end
end

-- Calls `make(..., out)`, and gives an object of the class for the handle.
local function create(methods, type_name, make, ...)
  local out = ffi.new(type_name .. "*[1]")
  local arguments = { ... }
  arguments[select("#", ...) + 1] = out
  check(make(unpack(arguments, 1, select("#", ...) + 1)))
  guard(methods)
  return setmetatable({ handle = ffi.gc(out[0], C.throng_destroy) }, methods)
end

local function options(type_name, members)
  local made = ffi.new(type_name)
  made.struct_size = ffi.sizeof(type_name)
  for name, value in pairs(members) do made[name] = value end
  return made
end

-- Gives x, y and perhaps z of a list, of a table with those names, or of a row's `at`.
local function coordinates(at)
  if ffi.istype("throng_position", at) then return at.x, at.y, at.z end
  if type(at) == "table" then
    local x, y = at[1] or at.x, at[2] or at.y
    if x and y then return x, y, at[3] or at.z end
  end
  error("a position is like { 4, 5 } or { x = 4, y = 5 }, with or without a z", 0)
end

local function position(at)
  local x, y, z = coordinates(at)
  return ffi.new("throng_position", x, y, z or 0)
end

local function saved_bytes(bytes)
  if type(bytes) == "string" then return bytes, #bytes end
  error("a load needs the string that `save` gave, but got " .. type(bytes), 0)
end

local size = ffi.new("size_t[1]")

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

local function cost_of(read, handle, at)
  local tile = ffi.new("throng_tile")
  check(read(handle, position(at), 1, tile))
  return tile.cost
end

-- Gives the C constants that begin with a prefix: their names in lower case by number, and a
-- function that gives the number for a name or refuses it as the value of `key`.
local function constants(prefix)
  local names, numbers, all = {}, {}, {}
  for name, number in declarations:gmatch(prefix .. "([%u_]+) = (%d+)") do
    names[tonumber(number)], numbers[name:lower()] = name:lower(), tonumber(number)
    all[#all + 1] = name:lower()
  end
  return names, function(name, key)
    return numbers[name] or error(("'%s' is '%s', but must be one of %s")
      :format(key, tostring(name), table.concat(all, ", ")), 0)
  end
end

return {
  C = C,
  check = check,
  class = class,
  constants = constants,
  coordinates = coordinates,
  cost_of = cost_of,
  create = create,
  guard = guard,
  options = options,
  position = position,
  save = save,
  saved_bytes = saved_bytes,
  threads = threads,
  -- Places for results, which are read right after the call.
  size = size,
  text = ffi.new("const char*[1]"),
}
