-- The functions that behaviour trees are written with. Each checks what it is given, and makes plain data.
local MOST_ZOOM = ...

-- A script may replace any global, so those that are needed later are kept in locals.
local error = error
local getmetatable = getmetatable
local ipairs = ipairs
local select = select
local setmetatable = setmetatable
local type = type

local DAY_MS = 86400000
local TAKES_A_TIME = " takes milliseconds, from 0 to 24 hours"
local HOW_TO_CALL_CAMERA = "call camera(x, y, zoom, ms), camera(actor, zoom, ms) or camera(nil, zoom, ms)"

-- These metatables tell trees and actors from other tables.
local Tree = {}
local Actor = {}
Actor.__index = Actor

local function new_tree(kind, fields)
  fields.kind = kind
  return setmetatable(fields, Tree)
end

-- The error is at level 3, which is the line of the script that called the function that checks.
local function need(is_met, message)
  if not is_met then error(message, 3) end
end

local function is_tree(value)
  return getmetatable(value) == Tree
end

local function is_actor(value)
  return getmetatable(value) == Actor
end

local function is_coordinate(value)
  return type(value) == "number" and value >= -1e6 and value <= 1e6
end

local function is_time(value)
  return type(value) == "number" and value >= 0 and value <= DAY_MS
end

local function is_zoom(value)
  return type(value) == "number" and value >= 1 and value <= MOST_ZOOM
end

for _, kind in ipairs { "sequence", "parallel", "race", "selector" } do
  _G[kind] = function(...)
    local children = { ... }
    for index = 1, select("#", ...) do
      need(is_tree(children[index]), "argument " .. index .. " of " .. kind .. " is no tree; is a `return` missing?")
    end
    return new_tree(kind, children)
  end
end

function loop(child, times)
  need(is_tree(child), "loop takes a tree")
  need(times == nil or (type(times) == "number" and times >= 0 and times % 1 == 0), "loop counts in whole numbers")
  return new_tree("loop", { child, number = times })
end

function wait(ms)
  need(is_time(ms), "wait" .. TAKES_A_TIME)
  return new_tree("wait", { number = ms })
end

function holds(fact)
  need(type(fact) == "string", 'holds takes a fact, like "awake(guard)"')
  return new_tree("holds", { name = fact })
end

local function how_to_call(method)
  return "call " .. method .. " on an actor, with a colon: actor:" .. method .. "(...)"
end

-- In place of x and y, this also takes another actor.
function Actor:go_to(x, y)
  need(is_actor(self), how_to_call("go_to"))
  if is_actor(x) then
    return new_tree("go_to", { actor = self.id, target = x.id })
  end

  need(is_coordinate(x) and is_coordinate(y), "go_to takes an actor, or x and y")
  return new_tree("go_to", { actor = self.id, x = x, y = y })
end

function Actor:turn_to(target)
  need(is_actor(self) and is_actor(target), how_to_call("turn_to") .. ", and give it another actor")
  return new_tree("turn_to", { actor = self.id, target = target.id })
end

for _, kind in ipairs { "say", "gesture" } do
  Actor[kind] = function(self, name, ms)
    need(is_actor(self) and type(name) == "string", how_to_call(kind) .. ", and give it a text")
    need(ms == nil or is_time(ms), kind .. TAKES_A_TIME)
    return new_tree(kind, { actor = self.id, name = name, number = ms })
  end
end

function Actor:icon(name)
  need(
    is_actor(self) and (name == nil or type(name) == "string"),
    how_to_call("icon") .. ", and give it a name or nil"
  )
  return new_tree("icon", { actor = self.id, name = name })
end

function Actor:use(target, name)
  need(
    is_actor(self) and is_actor(target) and type(name) == "string",
    how_to_call("use") .. ", and give it an actor and a name"
  )
  return new_tree("use", { actor = self.id, target = target.id, name = name })
end

-- In place of x and y, this also takes an actor to follow, or nil to keep the last move's target.
local function camera(...)
  local x, y, zoom, ms = ...
  local fields
  if x == nil or is_actor(x) then
    fields = { target = x and x.id }
    zoom, ms = select(2, ...)
  else
    need(is_coordinate(x) and is_coordinate(y), HOW_TO_CALL_CAMERA)
    fields = { x = x, y = y }
  end

  need(x ~= nil or zoom ~= nil, HOW_TO_CALL_CAMERA)
  need(zoom == nil or is_zoom(zoom), "camera takes a zoom from 1 to " .. MOST_ZOOM .. ", and then milliseconds")
  need(ms == nil or is_time(ms), "camera" .. TAKES_A_TIME)
  fields.zoom = zoom
  fields.number = ms
  return new_tree("camera", fields)
end

-- The player calls this to make the actor for each role.
local function make_actor(id)
  return setmetatable({ id = id }, Actor)
end

return make_actor, camera
