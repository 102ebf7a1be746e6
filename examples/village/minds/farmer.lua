-- Gives each plot of the field the job that what stands on it calls for.
local common = require("common")

local field = { x = 4, y = 5, width = 6, height = 3 }

common.each_free_tile(field, function(x, y)
  local at = { x, y, 0 }
  if items("ripe_wheat", x, y, 0) > 0 then
    if count("wheat") < 40 then
      common.post({ type = "reap", at = at, on = "ripe_wheat", effect = "remove", work = 240,
        tools = { sickle = 1 }, makes = { wheat = 3, seed = 1 } })
    end
  elseif items("furrow", x, y, 0) > 0 then
    common.post({ type = "sow", at = at, on = "furrow", effect = "remove", work = 90,
      needs = { seed = 1 }, makes = { seedling = 1 } })
  elseif items("seedling", x, y, 0) == 0 then
    common.post({ type = "till", at = at, work = 180, makes = { furrow = 1 } })
  end
end)
return work()
