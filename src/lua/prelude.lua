-- Runs before a script, and closes the gaps that choosing Lua's libraries leaves open.
local check_instruction_limit, load_module, seed = ...

-- A script may replace any global, so those that are needed later are kept in locals.
local load = load

-- Binary chunks can corrupt the interpreter.
function _G.load(chunk, name, _, ...)
  return load(chunk, name, "t", ...)
end

-- Whatever catches errors would also catch the one that ends a runaway, so each throws it again.
local function checked(...)
  check_instruction_limit()
  return ...
end
local function guarded(catcher)
  return function(...) return checked(catcher(...)) end
end

pcall = guarded(pcall)
xpcall = guarded(xpcall)
_G.load = guarded(_G.load)
coroutine.resume = guarded(coroutine.resume)
coroutine.close = guarded(coroutine.close)

-- With no argument, Lua would take a seed from the clock.
local randomseed = math.randomseed
function math.randomseed(first, ...)
  if first == nil then return randomseed(seed) end
  return randomseed(first, ...)
end
randomseed(seed)

-- These would read files, or make binary chunks.
dofile = nil
loadfile = nil
string.dump = nil

local error = error
local getmetatable = getmetatable
local next = next
local sort = table.sort
local type = type
local unordered = pairs

-- Keys are ordered by the name of their type, and then by value if the type has an order.
local function comes_before(one, other)
  local kind = type(one)
  if kind ~= type(other) then return kind < type(other) end
  if kind == "boolean" then return other and not one end
  return (kind == "number" or kind == "string") and one < other
end

-- Lua's own order differs from run to run, and a replay must not.
function pairs(subject)
  local meta = getmetatable(subject)
  if type(subject) ~= "table" or (type(meta) == "table" and meta.__pairs) then
    return unordered(subject)
  end

  local keys = {}
  for key in next, subject do
    keys[#keys + 1] = key
  end
  sort(keys, comes_before)

  local at = 0
  return function()
    -- A key that the loop has removed in the meantime is passed over.
    repeat
      at = at + 1
    until keys[at] == nil or subject[keys[at]] ~= nil

    if keys[at] ~= nil then return keys[at], subject[keys[at]] end
  end
end

-- What each module returned, and which modules have begun to run, by name.
local results = {}
local has_begun = {}

function require(name)
  if results[name] == nil then
    if has_begun[name] then
      error("`" .. name .. "` requires itself, or failed to load", 2)
    end

    local module = load_module(name)
    has_begun[name] = true
    local result = module(name)
    results[name] = result == nil or result
  end
  return results[name]
end

-- A saved state has what the modules hold.
return results
