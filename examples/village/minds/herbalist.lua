-- Looks for herbs in the wood, and brews tonics of what the cook leaves.
local common = require("common")

if count("tonic") < 8 and available("herb") >= 6 then
  return common.do_job({
    type = "brew", x = 29, y = 22, work = 400, needs = { herb = 2 }, makes = { tonic = 2 },
  })
end
if count("herb") >= 16 then
  return false
end

local found = 0
for _ = 1, 4 do
  local x, y = math.random(1, 12), math.random(25, 34)
  if distance(x, y) and walk_to(x, y) then
    wait(120)
    found = found + math.random(0, 2)
  end
end
if found > 0 and walk_to(22, 22) then
  make("herb", found)
end
