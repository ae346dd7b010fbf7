-- Runs before a script, and closes the gaps that choosing Lua's libraries leaves open.
local check_budget, find_module = ...
local load, next, type, error, getmetatable, sort = load, next, type, error, getmetatable, table.sort

dofile, loadfile, string.dump = nil, nil, nil

-- Binary chunks can corrupt the interpreter.
function _G.load(chunk, name, _, ...)
  return load(chunk, name, "t", ...)
end

-- Whatever catches errors would also catch the one that ends a runaway, so each throws it again.
local function checked(...)
  check_budget()
  return ...
end
local function guarded(catcher)
  return function(...) return checked(catcher(...)) end
end
pcall, xpcall, _G.load = guarded(pcall), guarded(xpcall), guarded(_G.load)
coroutine.resume, coroutine.close = guarded(coroutine.resume), guarded(coroutine.close)

-- Lua's own order differs from run to run, and a replay must not.
local function before(a, b)
  local kind = type(a)
  if kind ~= type(b) then return kind < type(b) end
  if kind == "boolean" then return b and not a end
  return (kind == "number" or kind == "string") and a < b
end
local unordered = pairs
function pairs(t)
  local meta = getmetatable(t)
  if type(t) ~= "table" or (type(meta) == "table" and meta.__pairs) then return unordered(t) end
  local keys, at = {}, 0
  for key in next, t do keys[#keys + 1] = key end
  sort(keys, before)
  return function()
    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

local loaded, loading = {}, {}
function require(name)
  if loaded[name] == nil then
    if loading[name] then error("`" .. name .. "` requires itself, or failed to load", 2) end
    local module = find_module(name)
    loading[name] = true
    local result = module(name)
    loaded[name] = result == nil or result
  end
  return loaded[name]
end
