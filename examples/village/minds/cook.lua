-- Keeps thirty meals in the kitchen, and makes the dish that there is least of.
local common = require("common")

local dishes = {
  { name = "stew", needs = { mutton = 1, herb = 1 } },
  { name = "bread", needs = { wheat = 4 } },
}

if count("meal") >= 30 then
  return false
end
table.sort(dishes, function(a, b)
  return count(a.name) < count(b.name)
end)
for _, dish in ipairs(dishes) do
  if common.has_all(dish.needs) then
    return common.do_job({
      type = "cook", x = 26, y = 21, station = "stove", work = 300,
      needs = dish.needs, makes = { [dish.name] = 3 },
    })
  end
end
return false
