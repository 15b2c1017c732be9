; Neovim itself does not read this; plugins do.

(custom_body
  (region)) @local.scope

[
  (source_file)
  (region)
] @local.scope

(result_name) @local.definition.var

(argument_name) @local.definition.parameter

(block_name) @local.definition

(symbol_name) @local.definition.function

(attribute_alias_name) @local.definition.constant

(type_alias_name) @local.definition.type

[
  (value_use)
  (block_use)
  (symbol_use)
  (attribute_alias)
  (type_alias)
] @local.reference
