-- Feeds the sheep that are hungry, and slaughters the oldest of a flock that has grown.
local common = require("common")

local flock = common.near(64, "sheep")
local wants_mutton = #flock > 5 and count("mutton") + count("dead_sheep") == 0

for place, sheep in ipairs(flock) do
  if not is_target(sheep) then
    if place == 1 and wants_mutton then
      common.post({ type = "slaughter", target = sheep, restrains = true, work = 120,
        effect = "remove", makes = { dead_sheep = 1 } })
    elseif need("fodder", sheep) >= 50 then
      common.post({ type = "feed", target = sheep, restrains = true, work = 90,
        needs = { wheat = 1 }, satisfies = "fodder" })
    end
  end
end
return work()
