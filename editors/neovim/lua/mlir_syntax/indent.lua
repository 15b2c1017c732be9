-- Indents as `mlir-syntax fmt` does. It follows crates/mlir-syntax/src/jobs/format/rules.rs, which
-- gives the reasons, and the examples in test/indent hold both to the same results.

local excerpts = require('mlir_syntax.indent.excerpt')

local M = {}

local FARTHEST_ALIGNMENT, MOST_COMMENT_LINES = 60, 32

---@class mlir_syntax.Layout
---@field excerpt mlir_syntax.Excerpt
---@field lines mlir_syntax.Line[]
---@field asked integer the index of the line to indent
---@field step integer
---@field is_typing boolean
local Layout = {}

--- The lines above the one that is asked for are taken as they now stand.
---@param at integer
---@return integer
function Layout:placed(at)
  if at >= self.asked then
    return self:place(at)
  end
  return at < self.excerpt.first and self.lines[at].indent or vim.fn.indent(at + self.excerpt.shift)
end

---@param at integer
---@param anchor integer
---@return integer
function Layout:moved_with(at, anchor)
  return self.lines[at].indent - self.lines[anchor].indent + self:placed(anchor)
end

--- The nearest line that holds code.
---@param at integer
---@param direction 1|-1
---@return integer?
function Layout:code_from(at, direction)
  while self.lines[at] and (self.lines[at].role == 'comment' or not self.lines[at].text:find('%S')) do
    at = at + direction
  end
  return self.lines[at] and at
end

--- Where a region's labels and its `}` stand.
---@param region mlir_syntax.Region?
---@return integer
function Layout:edge(region)
  if not region then
    return 0
  end
  local head, witness = self.lines[region.head].indent, self.lines[region.witness]
  local under_head = head + (witness and witness.role == 'statement' and self.step or 0)
  local hangs = head > self.lines[region.owner].indent and witness and witness.indent == under_head
  return self:placed(hangs and region.head or region.owner)
end

---@param region mlir_syntax.Region?
---@return integer
function Layout:inside(region)
  return region and self:edge(region) + self.step or 0
end

--- A line that is deeper than its statement moves with it.
---@param at integer
---@param line mlir_syntax.Line the continuation line, which `at` is or comments on
---@return integer?
function Layout:aligned(at, line)
  local indent, opening = self.lines[at].indent, line.bracket and self.lines[line.bracket.line]
  if indent > self.lines[line.statement].indent then
    local is_anchor = opening and opening.role ~= 'fixed' and indent > opening.indent
    return self:moved_with(at, is_anchor and line.bracket.line or line.statement)
  end
end

--- Whether the code above is a continuation line that had no indent, and has been given one.
---@param at integer
---@return boolean
function Layout:follows_indented_clause(at)
  local above = self:code_from(at - 1, -1)
  local line = self.lines[above]
  return line ~= nil
    and line.role == 'continuation'
    and line.indent <= self.lines[line.statement].indent
    and self:placed(above) > self:placed(line.statement)
end

--- The column of the code that follows a bracket on its line.
---@param bracket mlir_syntax.Bracket
---@return integer?
function Layout:after(bracket)
  local text = self.lines[bracket.line].text
  local column = text:find('%S', bracket.column + 1)
  local before = column and text:sub(column, column + 1) ~= '//' and text:sub(text:find('%S'), column - 1)
  return before and #before <= FARTHEST_ALIGNMENT and self:placed(bracket.line) + vim.fn.strchars(before) or nil
end

---@param at integer
---@return integer
function Layout:continuation(at)
  local line, above = self.lines[at], self.lines[self:code_from(at - 1, -1)]
  local text, bracket, statement = vim.trim(line.text), line.bracket, self:placed(line.statement)
  local closes = bracket and (text:find('^[])}>]') or text:find('^#%-}'))
  if text == '' and above and above.role == 'continuation' and above.bracket == bracket then
    return self:placed(assert(self:code_from(at - 1, -1)))
  elseif self.is_typing and closes then
    return self:placed(bracket.head)
  elseif self.is_typing and text:find('^%^') and not line.goes_on then
    return self:edge(line.region)
  end
  local aligned = text ~= '' and self:aligned(at, line)
  if aligned then
    return aligned
  elseif closes then
    local has_own_indent = self.lines[bracket.head].indent > self.lines[line.statement].indent
    return has_own_indent and statement or self:placed(bracket.head)
  elseif bracket and text:find('^%^') then
    return statement
  elseif not bracket and text:find('^[:=,-]') then
    return statement + self.step
  elseif line.heads_region and not self:follows_indented_clause(at) then
    return statement
  end
  return bracket and (self:after(bracket) or self:placed(bracket.head) + self.step) or statement + self.step
end

--- Whether a comment stands right under one that follows code, or under further lines of that one.
---@param at integer
---@return boolean
function Layout:goes_on_with_comment(at)
  local indent = self.lines[at].indent
  for above = at - 1, math.max(at - MOST_COMMENT_LINES, 1), -1 do
    local line = self.lines[above]
    if line.role ~= 'comment' or line.indent ~= indent then
      local column = indent - line.indent + 1
      return line.role ~= 'comment' and column > 0 and vim.trim(line.text):sub(column, column + 1) == '//'
    end
  end
  return false
end

---@param at integer
---@return integer
function Layout:comment(at)
  local own, code = self.lines[at], self:code_from(at, 1)
  local text, line = vim.trim(own.text), self.lines[code] or {}
  if text == '// -----' or text:find('^// %-%-%-%-%-%s.*[^-]$') or vim.startswith(text, '//--- ') then
    return own.indent
  elseif self:goes_on_with_comment(at) then
    return self:moved_with(at, at - 1)
  elseif line.role == 'label' and line.indent == own.indent then
    return self:placed(code)
  elseif line.role == 'continuation' then
    local least = line.bracket and self:placed(line.bracket.head) + self.step or 0
    return self:aligned(at, line) or math.max(self:placed(code), least)
  end
  return self:inside(own.region)
end

---@param at integer
---@return integer
function Layout:place(at)
  local line = self.lines[at]
  if line.role == 'statement' then
    -- It may be a blank line within a statement.
    local code = self:code_from(at, 1)
    return code and self.lines[code].role == 'continuation' and self.lines[code].indent or self:inside(line.region)
  elseif line.role == 'label' or line.role == 'region_end' then
    return self:edge(line.region)
  elseif line.role == 'continuation' then
    return self:continuation(at)
  end
  return line.role == 'comment' and self:comment(at) or line.indent
end

---@param number integer the line, from 1
---@return integer indent or -1, to leave the line as it is
function M.of(number)
  if require('mlir_syntax').status.mlir ~= true then
    return -1
  end
  local excerpt = excerpts.of(number)
  local asked = number - excerpt.shift
  local layout = { excerpt = excerpt, lines = excerpt.lines, asked = asked }
  layout.step, layout.is_typing = vim.fn.shiftwidth(), vim.fn.mode() == 'i'
  return excerpt.lines[asked].role == 'fixed' and -1 or setmetatable(layout, { __index = Layout }):place(asked)
end

return M
