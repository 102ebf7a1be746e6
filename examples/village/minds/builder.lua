-- Raises the palisade north of the longhouse, and mends it after storms.
local common = require("common")

local west, east, north = 18, 37, 4
local gaps = 0

for x = west, east do
  if is_open(x, north) then
    gaps = gaps + 1
    if not has_job(x, north) then
      post({ type = "build", x = x, y = north, work = 300, needs = { stone = 2 }, becomes = "#" })
    end
  end
end
if gaps == 0 then
  return false
end
if count("stone") < 2 * gaps then
  return common.do_job({
    type = "quarry", x = 47, y = 27 + id() % 3, work = 400, makes = { stone = 6 },
  })
end
return work()
