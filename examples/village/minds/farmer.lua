-- Each farmer has a row of plots, and remembers when each will be ripe.
local common = require("common")

local plots, growing, harvests_per_sickle = 8, 7200, 6
local row = 4 + 3 * (id() % 3)

local function wear_sickle()
  memory.harvests = (memory.harvests or 0) + 1
  if memory.harvests % harvests_per_sickle == 0 then
    send("wayland", "sickle", 1)
    if claim("sickle") then
      use(30)
    end
  end
end

for plot = 1, plots do
  local x, ripe = 3 + plot, memory["plot " .. plot]
  if not ripe then
    if walk_to(x, row) then
      wait(180)
      memory["plot " .. plot] = now() + growing + math.random(0, 600)
    end
    return true
  elseif ripe <= now() and count("wheat") < 60 then
    memory["plot " .. plot] = nil
    common.do_job({ type = "reap", x = x, y = row, work = 240, makes = { wheat = 3 } })
    wear_sickle()
    return true
  end
end
return false -- Nothing to do for now: the tree tries again later.
