-- Moves the flock round the pasture. It grows by grazing, and gives wool and mutton.
local common = require("common")

local pastures = { { 42, 4 }, { 50, 5 }, { 51, 12 }, { 43, 12 } }
local largest_flock = 12

if count("blanket") < 6 and available("wool") >= 2 then
  return common.do_job({
    type = "weave", x = 38, y = 15, work = 300, needs = { wool = 2 }, makes = { blanket = 1 },
  })
end

memory.pasture = (memory.pasture or 0) % #pastures + 1
local x, y = table.unpack(pastures[memory.pasture])
if in_danger(x, y) or not walk_to(x, y) then
  return false
end
wait(900)

local flock = math.min((memory.flock or 8) + (chance(40) and 1 or 0), largest_flock)
local has_mutton = flock > 8 and count("mutton") < 4
memory.flock = has_mutton and flock - 1 or flock
if has_mutton then
  make("mutton", 2)
end
if count("wool") < 10 then
  make("wool", flock // 4)
end
