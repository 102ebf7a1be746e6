-- Breaks through the wall, strikes down the guard, and makes off with food.
local common = require("common")

local yard = { x = 13, y = 3, width = 17, height = 14 }

if not reachable(yard.x, yard.y, 0) then
  local y = 4 + id() % 4
  if not has_job(30, y, 1) then
    common.post({ type = "batter", at = { 30, y, 1 }, becomes = ".", work = 400,
      makes = { rubble = 1 } })
  end
  return work(60)
end

if not is_downed("ward") and not is_target("ward") then
  common.post({ name = "strike", type = "strike", target = "ward", restrains = true,
    tools = { club = 1 }, effect = "down" })
  if work(60) and is_downed("ward") then
    command("updates", { worker = "ward", levels = { wound = 90 } })
  end
end

-- Nobody takes what is another owner's, so stealing starts with a change of owner.
common.each_free_tile(yard, function(x, y)
  local function has_bread()
    return items("bread", x, y, 0) > 0
  end
  if in_kit("bread") == 0 and has_bread() and walk_to(x, y, 0) and has_bread() then
    command("item_updates", { at = { x, y, 0 }, kind = "bread", quantity = 1, owner = owner() })
    equip("bread")
  end
end)

if walk_to(43, 0, 0) then
  command("unequips", { worker = id(), destroy = true })
  command("removals", { worker = id() })
end
