-- Dresses wounds where the wounded lie, carries them to bed, and nurses them back to their feet.
local common = require("common")

local herb_patch = { x = 32, y = 13, width = 3, height = 5 }

for _, patient in ipairs(common.near(64)) do
  if is_downed(patient) and owner(patient) == owner() and not is_target(patient) then
    local treat, rescue = "treat " .. patient, "rescue " .. patient
    common.post({ name = treat, type = "treat", target = patient, work = 240,
      needs = { herb = 1 }, satisfies = "wound" })
    common.post({ name = rescue, type = "rescue", target = patient, after = { treat },
      carry_to = "bedding" })
    common.post({ type = "nurse", target = patient, after = { rescue }, work = 600,
      effect = "revive" })
  end
end
if count("herb") < 4 then
  common.each_free_tile(herb_patch, function(x, y)
    if items("wild_herb", x, y, 0) > 0 then
      common.post({ type = "gather", at = { x, y, 0 }, on = "wild_herb", quantity = 1, work = 120,
        effect = "remove", makes = { herb = 1, herb_root = 1 } })
    end
  end)
end
return work()
