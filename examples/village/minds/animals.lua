-- Sheep and deer wander about their ground, and have young while their herd is small.
local common = require("common")
local animals = {}

local pasture = { x = 2, y = 13, width = 8, height = 7 }
local wood = { x = 33, y = 6, width = 10, height = 15 }

local function roam(area)
  walk_to(area.x + math.random(0, area.width - 1), area.y + math.random(0, area.height - 1), 0)
  wait(math.random(60, 400))
end

local function breed(herd, young)
  if chance(5) and #common.near(64, young.tree) + 1 < herd then
    young.at = { position() }
    command("workers", young)
  end
end

function animals.sheep()
  roam(pasture)
  breed(7, { tree = "sheep", does = { "graze" }, ticks_per_tile = 40,
    needs = { "fodder" }, owner = owner() })
end

-- A hungry sheep has no lambs.
function animals.beg()
  roam(pasture)
end

function animals.deer()
  roam(wood)
  breed(5, { tree = "deer", does = { "browse" }, ticks_per_tile = 20 })
end

return animals
