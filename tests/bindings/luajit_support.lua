-- Checks for the tests of the LuaJIT module.
local support = {}

function support.refuses(part, call, ...)
  local succeeded, message = pcall(call, ...)
  if succeeded or not message:find(part, 1, true) then
    error("expected '" .. part .. "', but got " .. tostring(message), 2)
  end
end

local function describe(value)
  if type(value) == "string" then return "'" .. value .. "'" end
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  for key, part in pairs(value) do entries[#entries + 1] = key .. "=" .. describe(part) end
  table.sort(entries)
  return "{" .. table.concat(entries, " ") .. "}"
end

function support.same(actual, expected)
  actual, expected = describe(actual), describe(expected)
  if actual ~= expected then error("expected " .. expected .. ", but got " .. actual, 2) end
end

return support
