local calls = 0
local rolls = {}

function count()
  calls = calls + 1
  table.insert(rolls, math.random(100))
  cutscene.signal("counted", { calls, rolls })
end
