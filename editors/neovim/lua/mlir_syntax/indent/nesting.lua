-- The brackets that are open after some lines, and where the next line belongs within them.
-- It follows crates/mlir-syntax/src/jobs/format/typing/nesting.rs, which explains the fields and gives the reasons.

local shape = require('mlir_syntax.indent.shape')
local words = require('mlir_syntax.words')

local FARTHEST_ALIGNMENT, MOST_LEVELS = 60, 256
local CLOSERS = { ['('] = ')', ['['] = ']', ['{'] = '}', ['<'] = '>' }

---@class mlir_syntax.Level
---@field closer string
---@field is_block boolean
---@field head integer
---@field edge integer
---@field body integer
---@field further integer
---@field in_operation? boolean
---@field is_unprefixed? boolean
---@field has_symbol? boolean
---@field outer? mlir_syntax.Level
---@field depth integer

---@class mlir_syntax.Nesting
---@field level mlir_syntax.Level
---@field connector? string
---@field step integer
local Nesting = {}
Nesting.__index = Nesting

---@param body integer
---@return mlir_syntax.Level
function Nesting:new_block(body)
  local edge = math.max(body - self.step, 0)
  return { closer = '}', is_block = true, head = edge, edge = edge, body = body, further = body, depth = 0 }
end

---@param indent integer of the first line that will be read
---@param step integer
---@return mlir_syntax.Nesting
function Nesting.new(indent, step)
  local self = setmetatable({ step = step }, Nesting)
  self.level = self:new_block(indent)
  return self
end

---@return mlir_syntax.Level
function Nesting:block()
  local level = self.level
  while not level.is_block do
    level = level.outer
  end
  return level
end

---@param code string
---@return boolean
function Nesting:starts_operation(code)
  local start, level = shape.start_of(code), self.level
  if start.has_results and start.is_plain then
    return true
  elseif not level.is_block or self.connector == '=' then
    return false
  elseif start.is_plain or self.connector then
    return start.is_plain
  elseif start.has_results then
    return start.is_name or start.rest == ''
  elseif code:find('^[#!]') then
    return not level.outer and level.body == 0 and code:find('^.[%w_$.-]+%s*=') ~= nil
  elseif not start.is_name or vim.list_contains(words.CLAUSES, start.word) then
    return vim.startswith(code, '{-#')
  elseif not level.in_operation then
    return not start.rest:find('^:')
  elseif start.rest:find('^@') or vim.list_contains(words.UNPREFIXED_OPERATIONS, start.word) then
    return true
  end
  return level.is_unprefixed == true and not start.rest:find('^%(')
end

---@param code string
---@return boolean
function Nesting:is_label(code)
  return vim.startswith(code, '^') and self.level.is_block and not self.connector
end

---@param code string
---@return string? closer the bracket that starts a line, if it is a closing one
local function closer_of(code)
  return code:match('^[])}>]') or code:match('^#%-(})')
end

--- Whether a line goes on with an operation, and is deeper than it.
---@param code string
---@param indent integer
---@return boolean
function Nesting:is_aligned(code, indent)
  local block = self:block()
  local is_deeper = block.in_operation == true and indent > block.body
  return is_deeper and not (self:starts_operation(code) or self:is_label(code) or closer_of(code))
end

---@return integer indent of an empty line
function Nesting:guess()
  local level = self.level
  return level.is_block and level.in_operation and not self.connector and level.body or level.further
end

---@param closer string?
---@return mlir_syntax.Level?
function Nesting:closed_by(closer)
  local level = self.level
  while not (level.closer == closer or level.is_block or closer == '>') do
    level = level.outer
  end
  return level.closer == closer and level or nil
end

---@param code string
---@param indent integer the one that the line now has
---@return integer
function Nesting:place(code, indent)
  local level, closed = self.level, self:closed_by(closer_of(code))
  local is_branch = vim.endswith(code, '{') and vim.list_contains(words.BRANCHES, shape.start_of(code).word)
  if closed or self:is_label(code) then
    return (closed or level).edge
  elseif code:find('^%%[^=]*[^ =]:$') then
    return indent
  elseif self:starts_operation(code) or (level.is_block and (is_branch or (code == '{' and level.has_symbol))) then
    return self:block().body
  end
  return self:is_aligned(code, indent) and indent or level.further
end

---@param code string
---@param indent integer
function Nesting:start_operation(code, indent)
  local level, word = self:block(), shape.start_of(code).word
  if not level.in_operation and indent == level.head + self.step then
    level.edge = level.head
  end
  if word ~= '' and not word:find('.', 1, true) and not vim.list_contains(words.CORE_OPERATIONS, word) then
    level.is_unprefixed = true
  end
  level.body, level.further, level.in_operation = indent, indent + self.step, true
  level.has_symbol, self.level = code:find('@') ~= nil, level
end

---@param code string
---@param at integer where the bracket is in `code`
---@param indent integer
---@param head integer
function Nesting:open(code, at, indent, head)
  local outer, owner, closer = self.level, self:block(), CLOSERS[code:sub(at, at)]
  local is_block = closer == '}' and (at == #code or code:find('^%-#$', at + 1) ~= nil)
  local before = is_block and code:sub(1, at - 1)
  local is_region = before
    and owner.in_operation
    and outer.closer:find('[})]')
    and not (before:find('=%s*$') or before:find('attributes%s*$'))
  local level = self:new_block((is_region and owner.body or head) + self.step)
  local column = not is_block and code:find('%S', at + 1)
  if column and column - 1 <= FARTHEST_ALIGNMENT then
    level.further = indent + column - 1
  end
  level.closer, level.is_block, level.head, level.is_unprefixed = closer, is_block, head, owner.is_unprefixed
  level.outer, level.depth = outer, outer.depth + 1
  self.level = outer.depth < MOST_LEVELS and level or outer
end

---@param closer string
---@param indent integer
---@return integer? head of what it closes
function Nesting:close(closer, indent)
  local closed = self:closed_by(closer)
  if closed then
    self.level = closed.outer or self:new_block(indent)
    if not closed.outer then
      self.level.in_operation, self.level.further = true, indent + self.step
    end
    return closed.head
  end
end

--- Takes in a line of code.
---@param code string
---@param indent integer
function Nesting:read(code, indent)
  if self:starts_operation(code) then
    self:start_operation(code, indent)
  elseif self:is_label(code) then
    self.level.in_operation, self.level.further = false, self.level.body
  elseif self:is_aligned(code, indent) or not (self:block().in_operation or closer_of(code)) then
    self.level.further = indent
  end
  local head = indent
  for at, sign in code:gmatch('()([][(){}<>])') do
    local around = code:sub(math.max(at - 1, 1), at + 1)
    local is_operator = code:find('^<[ =]', at)
      or code:find('^<%- ', at)
      or (sign == '>' and (around:find('^%->') or around == ' >='))
    if CLOSERS[sign] and not is_operator then
      self:open(code, at, indent, head)
    elseif not is_operator then
      head = self:close(sign, indent) or head
    end
  end
  local ends_label = not self.level.in_operation and (code:find('^%^.*:$') or vim.endswith(code, '):'))
  self.connector = not ends_label and (code:sub(-1):match('[,=:]') or code:sub(-2):match('%-(>)')) or nil
end

return Nesting
