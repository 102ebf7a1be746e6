-- A mind in LuaJIT: a guard who patrols while it is on duty, and eats when it is hungry.
local throng = require("throng")

local colony = throng.colony(throng.grid({ width = 12, height = 6 }))
colony:define({
  kinds = { meal = { tags = { "food" } } },
  needs = { hunger = { ticks = 1200, use = { food = 1 } } },
  trees = {
    guard = {
      { name = "patrol", memory = "on_duty", priority = 30, steps = { { action = "patrol" } } },
      { name = "work", priority = 20, steps = { "work" } },
      { name = "idle", priority = 1, steps = { "idle" } },
    },
  },
})

function colony.actions.patrol(self)
  if not self:walk_to(11, 0) then return false end
  self:wait(60)
  return self:walk_to(0, 0)
end

local ada = colony:add("workers", { does = { "haul" }, tree = "guard", needs = { "hunger" } })
colony:remember(ada, "on_duty", true)
colony:add("items", { kind = "meal", quantity = 2 })

colony:subscribe({ "used" })
for _ = 1, 1500 do
  colony:tick()
  for _, event in ipairs(colony:full_events()) do
    print("worker " .. event.worker .. " has eaten")
  end
end
print(colony:stock("food").total .. " left, and back on " .. colony:worker(ada).action)
