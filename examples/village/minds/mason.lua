-- Lays out the house, furnishes it, and has breaches in the wall mended. The colony sees to
-- scaffolds by itself.
local common = require("common")

local west, north = 22, 4
local house = { -- From the ground up. H is the ladder.
  { "#####", "#H..#", "#...#", "##.##" },
  { "#####", "#H###", "#####", "#####" },
  { "#####", "#H..#", "#...#", "#####" },
  { "#####", "#####", "#####", "#####" },
  { "....#" }, -- The chimney.
  { "....#" },
  { "....#" },
}
local furniture = {
  { "shelf", 25, 5, 0 }, { "bed", 25, 5, 2 }, { "bed", 25, 6, 2 }, { "bed", 23, 6, 2 },
}

if not memory.has_laid_out then
  memory.has_laid_out = true
  for course, rows in ipairs(house) do
    for y, row in ipairs(rows) do
      for x = 1, #row do
        local tile = row:sub(x, x)
        if tile ~= "." then
          common.post({ type = "build", at = { west + x - 1, north + y - 1, course - 1 },
            becomes = tile, priority = -course, work = 90, needs = { stone = 1 } })
        end
      end
    end
  end
end

for _, piece in ipairs(furniture) do
  local kind, x, y, z = table.unpack(piece)
  if reachable(x, y, z) and items(kind, x, y, z) == 0 and not has_job(x, y, z) then
    common.post({ type = "furnish", at = { x, y, z }, install = "packed_" .. kind })
  end
end

if not next_worker(0, 64, "raider") then
  -- The wall is two blocks high, so there is a breach wherever one can stand on the lower block.
  for y = 3, 16 do
    if is_open(30, y, 1) and not has_job(30, y, 1) then
      common.post({ type = "mend", at = { 30, y, 1 }, becomes = "#", work = 300,
        needs = { stone = 2 } })
    end
  end
end
return work()
