-- Sorting, strings, tables and calls. The first argument is the seed, and the second the rounds.
math.randomseed(tonumber(arg[1]))

local function fibonacci(n)
  return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end

local function round()
  local words, counts = {}, {}
  for index = 1, 2000 do
    words[index] = string.format("%x-%d", math.random(4096), math.random(10))
  end
  table.sort(words, function(left, right) return left < right end)
  for stem in table.concat(words, " "):gmatch("(%x+)%-") do
    counts[stem] = (counts[stem] or 0) + 1
  end
  local sum = fibonacci(math.random(17, 19))
  for stem, count in pairs(counts) do
    sum = sum + #stem:upper() * count
  end
  return sum
end

local total = 0
for _ = 1, tonumber(arg[2]) do
  total = total + round()
end
print(total)
