-- The C library, and what every class that wraps one of its handles needs.
local ffi = require("ffi")
local declarations = require("throng.declarations")
ffi.cdef(declarations)
local C = ffi.load(os.getenv("THRONG_LIBRARY") or "throng_c")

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
  cost_of = cost_of,
  create = create,
  options = options,
  position = position,
  save = save,
  threads = threads,
  -- Places for results, which are read right after the call.
  size = size,
  text = ffi.new("const char*[1]"),
}
