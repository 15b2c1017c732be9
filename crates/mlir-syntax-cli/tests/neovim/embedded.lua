local t = ...

-- The capture that MLIR's parser gives to the first such text, if it reads that at all.
local function capture(text)
  vim.treesitter.get_parser():parse(true)
  local found = vim.iter(vim.treesitter.get_captures_at_pos(0, t.find(text))):rfind(function(it)
    return it.lang == 'mlir'
  end)
  return found and found.capture or 'none'
end

local function open(name, text)
  t.open(name, text)
  vim.treesitter.start()
end

local function assert_operations(names)
  for _, name in ipairs(names) do
    t.equal({ name, capture(name) }, { name, 'keyword.function' })
  end
end

local function assert_plain(texts)
  for _, text in ipairs(texts) do
    t.equal({ text, capture(text) }, { text, 'none' })
  end
end

local PYTHON = [[
"""Tells how to write
    func.func @docstring() {
"""
SOURCE = r"""
  // A comment comes first.
  acme.kernel @one(%a: f32) {
    acme.raw %a
  }
"""
run("module { acme.inline %a }", '%0 = acme.quoted : i32', "\"acme.generic\"() : () -> ()")
run("""\
#map = affine_map<(d0) -> (d0)>
acme.continued""")
run(f"""
acme.formatted @{name}(%a: tensor<{size}x{self.kind}>) -> {result} {{
  %{value} = acme.named %a {{mode = {mode!r}}} : {result}
  {body}
  acme.after %{value} : i64
}}""")
run("""acme.template @{0}() {{ }}""".format(name))
urllib.parse("user@example and 50%")
log("%s = os.name" % key, "%d = len(self.items)", "see acme.org @someone", "body.dark {", "module docs")
run("%0 = llvm_add i32 %a, %b")
# CHECK: acme.unchecked %a
]]
open('strings.py', PYTHON)
assert_operations({ 'acme.kernel', 'acme.raw', 'acme.inline', 'acme.quoted', 'acme.generic', 'acme.continued' })
assert_operations({ 'acme.formatted', 'acme.named', 'acme.after', 'acme.template' })
t.equal({ capture('%{value} ='), capture('i64') }, { 'variable', 'type.builtin' })
assert_plain({ 'func.func', 'user@', '%s', '%d', 'acme.org', 'body.dark', 'module docs', '%0 = llvm' })
assert_plain({ 'acme.unchecked' })

open('test.py', [=[
# RUN: %PYTHON %s | FileCheck %s --check-prefixes=CHECK,FOLDED
def test():
    # CHECK-LABEL: acme.labelled @f
    # CHECK: %[[SUM:.*]] = acme.checked
    # FOLDED-NEXT: acme.folded %a : i32
    # NOTE: acme.noted %a
    print(module)  # CHECK: acme.trailing %a
]=])
assert_operations({ 'acme.labelled', 'acme.checked', 'acme.folded', 'acme.trailing' })
assert_plain({ 'acme.noted' })
open('other.py', '# RUN: %PYTHON %s | FileCheck %s\n# CHECK: hello.world')
assert_plain({ 'hello.world' })

open('a.cpp', [[
auto a = R"mlir(acme.tagged)mlir";
auto b = parse(R"(
  acme.kernel @f() {
  }
)");
auto c = R"(SELECT users.name FROM users)";
auto d = R"json({"acme.key": 1})json";
]])
assert_operations({ 'acme.tagged', 'acme.kernel' })
assert_plain({ 'users.name', 'acme.key' })

open('a.td', [[
def AddOp : Op<"add"> {
  let description = [{
    Prose about acme.prose, and then:

    ```mlir
    %0 = acme.first %a : i32
    ```

    ```c++
    builder.create(a);
    ```

    ```mlir
    acme.second {mode = 1}
    ```
  }];
}]])
assert_operations({ 'acme.first', 'acme.second' })
assert_plain({ 'acme.prose', 'builder.create', '```c++' })

vim.g.mlir_injections = false
open('off.py', PYTHON)
assert_plain({ 'acme.kernel', 'acme.formatted' })
