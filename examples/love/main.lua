-- A colony in LÖVE. Click to have a wall built or mined.
local throng = require("throng")

local width, height, side = 80, 50, 12
local colours = { [0] = { 0.34, 0.71, 0.98 }, { 0.37, 0.88, 0.54 }, { 1, 0.82, 0.25 } }
local colony
local lag = 0

function love.load()
  love.window.setTitle("Throng")
  love.window.setMode(width * side, height * side)
  local grid = throng.grid({ width = width, height = height })
  for y = 8, 41 do grid:set({ 30, y }, 0) end
  colony = throng.colony(grid, { seed = 1 })
  colony:submit("workers", { count = 150, does = { "gather", "haul" }, ticks_per_tile = 8 })
  colony:submit("workers", { count = 20, does = { "build", "haul" }, ticks_per_tile = 8 })
  colony:submit("jobs", { count = 60, type = "gather", makes = { berry = 1 }, every = 180 })
  colony:submit("stockpiles", { area = { 50, 21, 8, 8 }, capacity = 1000 })
end

function love.update(seconds)
  lag = math.min(lag + 60 * seconds, 8)
  while lag >= 1 do
    colony:tick()
    lag = lag - 1
  end
end

function love.mousepressed(x, y)
  local at = { math.floor(x / side), math.floor(y / side) }
  colony:submit("jobs", { at = at, type = "build", becomes = colony:cost(at) == 0 and "." or "#" })
end

local function mark(mode, share, marks, count)
  for i = 0, count - 1 do
    local at, inset = marks[i].at, (1 - share) / 2
    love.graphics.rectangle(mode, at.x + inset, at.y + inset, share, share)
  end
end

function love.draw()
  love.graphics.clear(0.15, 0.2, 0.17)
  love.graphics.scale(side)
  love.graphics.setLineWidth(1 / side)
  love.graphics.setColor(0.42, 0.45, 0.5)
  for i = 0, width * height - 1 do
    local x, y = i % width, math.floor(i / width)
    if colony:cost({ x, y }) == 0 then love.graphics.rectangle("fill", x, y, 1, 1) end
  end
  mark("line", 0.7, colony:jobs())
  love.graphics.setColor(0.4, 0.32, 0.16)
  mark("fill", 1, colony:stockpiles())
  love.graphics.setColor(0.79, 0.74, 0.62)
  mark("fill", 0.35, colony:items())

  local workers, count = colony:workers(lag)
  for i = 0, count - 1 do
    love.graphics.setColor(colours[workers[i].profession])
    love.graphics.circle("fill", workers[i].x + 0.5, workers[i].y + 0.5, 0.4, 12)
  end
  love.graphics.origin()
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(colony:totals().jobs_done .. " jobs done. Click to build or mine.", 8, 8)
end
