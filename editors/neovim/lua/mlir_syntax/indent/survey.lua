-- Finds what each line is: the start of a statement, a continuation line, a comment and so on.
-- It follows crates/mlir-syntax/src/jobs/format/survey.rs, which explains the terms.

local M = {}

---@alias mlir_syntax.Role 'statement'|'label'|'region_end'|'comment'|'continuation'|'fixed'
---@alias mlir_syntax.Bracket { line: integer, head: integer, column: integer }
---@alias mlir_syntax.Region { owner: integer, head: integer, witness: integer? }

---@class mlir_syntax.Line
---@field text string
---@field indent integer as written
---@field role? mlir_syntax.Role of a blank line, the role that code would have there
---@field region? mlir_syntax.Region
---@field statement? integer the line on which the latest statement starts
---@field bracket? mlir_syntax.Bracket the innermost that is open
---@field goes_on? boolean the statement above cannot be over
---@field heads_region? boolean

---@param words string
---@return table<string, boolean>
local function set(words)
  local members = {}
  for word in words:gmatch('%S+') do
    members[word] = true
  end
  return members
end

local OPENERS, CLOSERS = set('( [ { < {-#'), set(') ] } > #-}')
local STATEMENTS = set('operation attribute_alias_definition type_alias_definition file_metadata block_label')
local COMMENTS = set('comment directive_comment split_marker dump_header')
local WHOLE = set('dialect_body string compiler_message directive_comment pretty_location')
local LISTS, LONG_TOKENS = set('source_file block'), set('elements_payload dimension_list')

---@class mlir_syntax.Scope
---@field region? mlir_syntax.Region
---@field outer? mlir_syntax.Scope
---@field statement integer
---@field brackets mlir_syntax.Bracket[]
---@field is_in_label? boolean
---@field must_go_on? boolean

---@class mlir_syntax.Surveyor
---@field lines mlir_syntax.Line[]
---@field reached integer
---@field head integer
---@field scope mlir_syntax.Scope
local Surveyor = {}

---@return boolean
function Surveyor:goes_on()
  return #self.scope.brackets > 0 or (self.scope.must_go_on == true and not self.scope.is_in_label)
end

---@param node TSNode
---@return boolean
function Surveyor:ends_in_connector(node)
  local row, column = node:end_()
  local last = column > 0 and self.lines[row + 1].text:sub(math.max(column - 1, 1), column) or ''
  return last == '->' or last:find('[,=:]$') ~= nil
end

--- Moves to a line, and gives it a role if nothing on it has been visited yet.
---@param at integer
---@param role mlir_syntax.Role?
---@return integer? at if it did
function Surveyor:start(at, role)
  local scope, before = self.scope, self.reached
  for index = before + 1, math.min(at, #self.lines) do
    local line = self.lines[index]
    line.region, line.statement, line.bracket = scope.region, scope.statement, scope.brackets[#scope.brackets]
    line.goes_on, line.heads_region = self:goes_on(), false
    line.role = index == at and role or line.goes_on and 'continuation' or 'statement'
    self.reached, self.head = index, index
  end
  return self.reached > before and at or nil
end

--- Gives a role to each line that starts within a node.
---@param node TSNode
---@param role mlir_syntax.Role
function Surveyor:pass(node, role)
  local head, end_row, end_column = self.head, node:end_()
  for at = self.reached + 1, end_row + math.min(end_column, 1) do
    self:start(at, role)
  end
  self.head = head
end

---@param at integer
---@param is_in_label boolean
function Surveyor:statement(at, is_in_label)
  local line, scope = self:start(at, is_in_label and 'label' or 'statement'), self.scope
  if scope.region then
    scope.region.witness = scope.region.witness or line
  end
  scope.statement, scope.is_in_label, scope.brackets, scope.must_go_on = at, is_in_label, {}, false
end

---@param at integer
function Surveyor:close_region(at)
  local line, region = self:start(at, 'region_end'), self.scope.region
  if region then
    region.witness, self.head = line or region.witness, line or region.head
  end
  self.scope = self.scope.outer or { statement = at, brackets = {} }
end

--- A token, or a node that counts as one.
---@param node TSNode
---@param parent string?
function Surveyor:token(node, parent)
  local row, column, _, end_column = node:range()
  local at, kind, scope = row + 1, node:type(), self.scope
  local text, is_stray = self.lines[at].text, parent == 'ERROR' or kind == 'ERROR'
  local first = text:sub(column + 1, column + 1)
  if first == '}' and (parent == 'region' or (is_stray and #scope.brackets == 0)) then
    return self:close_region(at)
  elseif is_stray and at > self.reached and not self:goes_on() then
    self:statement(at, first == '^')
  end
  self:start(at, 'continuation')
  scope.must_go_on = self:ends_in_connector(node)
  if kind == '{' and (parent == 'region' or (is_stray and not text:find('%S', end_column + 1))) then
    self.lines[self.head].heads_region = true
    local region = { owner = scope.statement, head = self.head }
    self.scope = { region = region, outer = scope, statement = at, brackets = {} }
  elseif OPENERS[kind] then
    table.insert(scope.brackets, { line = at, head = self.head, column = end_column })
  elseif CLOSERS[kind] then
    self.head = (table.remove(scope.brackets) or self).head
  elseif kind == 'region' then
    self.lines[self.head].heads_region = true
  elseif kind ~= 'ERROR' then
    self:pass(node, LONG_TOKENS[kind] and 'continuation' or 'fixed')
  end
end

---@param node TSNode
---@param parent string?
---@return boolean enters
function Surveyor:visit(node, parent)
  local row, column, end_row, end_column = node:range()
  if (row == end_row and column == end_column) or row >= #self.lines then
    return false
  end
  local kind = node:type()
  local enters = (end_row > row or LISTS[kind] or node:has_error()) and not WHOLE[kind] and node:child_count() > 0
  if STATEMENTS[kind] then
    self:statement(row + 1, kind == 'block_label')
    self.scope.must_go_on = not enters and self:ends_in_connector(node)
  elseif COMMENTS[kind] then
    -- The library sees one piece at a time. Here, a new one must close what the last left open.
    if kind == 'dump_header' or (kind == 'split_marker' and parent == 'source_file') then
      self.scope = { statement = row + 1, brackets = {} }
    end
    self:start(row + 1, 'comment')
  elseif kind == 'compiler_message' then
    self:start(row + 1, 'fixed')
    self:pass(node, 'fixed')
  elseif not enters then
    self:token(node, parent)
  end
  return enters
end

--- Parses the lines, and fills in their roles.
---@param lines mlir_syntax.Line[]
function M.fill(lines)
  local texts = {}
  for at, line in ipairs(lines) do
    texts[at] = line.text
  end
  local options = { injections = { mlir = '' } }
  local tree = vim.treesitter.get_string_parser(table.concat(texts, '\n') .. '\n', 'mlir', options):parse()[1]
  local scope = { statement = 1, brackets = {} }
  local surveyor = setmetatable({ lines = lines, reached = 0, head = 1, scope = scope }, { __index = Surveyor })
  local path = { { kind = tree:root():type(), children = tree:root():iter_children() } }
  while #path > 0 do
    local node = path[#path].children()
    if not node then
      table.remove(path)
    elseif surveyor:visit(node, path[#path].kind) then
      table.insert(path, { kind = node:type(), children = node:iter_children() })
    end
  end
  surveyor:start(#lines, nil)
end

--- Whether a line starts a statement outside any region.
---@param line mlir_syntax.Line
---@return boolean
function M.is_at_top_level(line)
  return line.role == 'statement' and not line.region and line.text:find('%S') ~= nil
end

return M
