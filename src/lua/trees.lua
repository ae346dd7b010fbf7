-- The words that behaviour trees are written in. Each checks what it is given, and makes plain data.
local type, error, select, setmetatable, getmetatable, ipairs = type, error, select, setmetatable, getmetatable, ipairs
local Tree, Actor = {}, {}
Actor.__index = Actor

local function tree(kind, fields)
  fields.kind = kind
  return setmetatable(fields, Tree)
end

-- Blames the line of the script that called the word.
local function need(ok, message)
  if not ok then error(message, 3) end
end

local function is_tree(value) return getmetatable(value) == Tree end
local function is_actor(value) return getmetatable(value) == Actor end
local function is_place(value) return type(value) == "number" and value >= -1e6 and value <= 1e6 end
local function is_time(value) return type(value) == "number" and value >= 0 and value <= 86400000 end
local TIME = " takes milliseconds, from 0 to 24 hours"

for _, kind in ipairs { "sequence", "parallel", "race", "selector" } do
  _G[kind] = function(...)
    local children = { ... }
    for index = 1, select("#", ...) do
      need(is_tree(children[index]), "argument " .. index .. " of " .. kind .. " is no tree; is a `return` missing?")
    end
    return tree(kind, children)
  end
end

function loop(child, times)
  need(is_tree(child), "loop takes a tree")
  need(times == nil or (type(times) == "number" and times >= 0 and times % 1 == 0), "loop counts in whole numbers")
  return tree("loop", { child, number = times })
end

function wait(ms)
  need(is_time(ms), "wait" .. TIME)
  return tree("wait", { number = ms })
end

function holds(fact)
  need(type(fact) == "string", 'holds takes a fact, like "awake(guard)"')
  return tree("holds", { name = fact })
end

local function by(method) return "call " .. method .. " on an actor, with a colon: actor:" .. method .. "(...)" end

function Actor:go_to(x, y)
  need(is_actor(self), by "go_to")
  if is_actor(x) then return tree("go_to", { actor = self.id, target = x.id }) end
  need(is_place(x) and is_place(y), "go_to takes an actor, or x and y")
  return tree("go_to", { actor = self.id, x = x, y = y })
end

function Actor:turn_to(target)
  need(is_actor(self) and is_actor(target), by "turn_to" .. ", and give it another actor")
  return tree("turn_to", { actor = self.id, target = target.id })
end

for _, kind in ipairs { "say", "gesture" } do
  Actor[kind] = function(self, name, ms)
    need(is_actor(self) and type(name) == "string", by(kind) .. ", and give it a text")
    need(ms == nil or is_time(ms), kind .. TIME)
    return tree(kind, { actor = self.id, name = name, number = ms })
  end
end

function Actor:icon(name)
  need(is_actor(self) and (name == nil or type(name) == "string"), by "icon" .. ", and give it a name or nil")
  return tree("icon", { actor = self.id, name = name })
end

function Actor:use(target, name)
  need(is_actor(self) and is_actor(target) and type(name) == "string", by "use" .. ", and give it an actor and a name")
  return tree("use", { actor = self.id, target = target.id, name = name })
end

return function(id) return setmetatable({ id = id }, Actor) end
