-- Shoots at raiders, and at deer when meat is short. A shot takes an arrow, and may miss.
local common = require("common")

local function aim_at(target, type, makes)
  if not is_target(target, type) then
    common.post({ type = type, target = target, reach = 6, work = 90, effect = "remove",
      tools = { bow = 1 }, needs = { arrow = 1 }, makes = makes })
  end
end

if in_kit("arrow") == 0 then
  equip("arrow", 4)
end
for _, raider in ipairs(common.near(12, "raider")) do
  aim_at(raider, "shoot")
end
local deer = common.near(64, "deer")
if #deer > 2 and count("venison") + count("dead_deer") == 0 then
  aim_at(deer[1], "hunt", { dead_deer = 1 })
end

if not claim() then
  return false
end
local shot, type = job()
if (type == "hunt" or type == "shoot") and chance(50) then
  command("outcomes", { job = shot, result = "again", makes = { broken_arrow = 1 } })
end
return work()
