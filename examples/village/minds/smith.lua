-- Forges to order. The more orders are open, the higher the tree puts the forge.
local common = require("common")
local smith = {}

local function set_orders(orders)
  memory.orders = orders
  memory.urgency = orders > 0 and 15 + 5 * orders or nil
end

function smith.take_order()
  local _, what, quantity = receive()
  if what == "sickle" then
    set_orders((memory.orders or 0) + quantity)
  end
end

function smith.forge()
  if count("ore") < 2 then
    return common.do_job({ type = "mine", x = 47, y = 22, work = 400, makes = { ore = 4 } })
  end
  if not has_job(35, 23) then
    post({ type = "forge", x = 35, y = 23, station = "anvil", work = 600,
      needs = { ore = 2 }, makes = { sickle = 2 } })
  end
  local _, _, _, job = claim()
  if work() and job == "forge" then
    set_orders(math.max(memory.orders - 2, 0))
  end
end

return smith
