(operation
  name: (_) @context
  body: (custom_body
    (symbol_name) @name)) @item

((operation
  name: (_) @context
  [
    (properties
      (dictionary_attribute
        (named_attribute
          name: (_) @_key
          value: (_) @name)))
    (dictionary_attribute
      (named_attribute
        name: (_) @_key
        value: (_) @name))
  ]) @item
  (#eq? @_key "sym_name"))

(type_alias_definition
  name: (_) @name) @item

; A file may have thousands of aliases for locations.
((attribute_alias_definition
  name: (_) @name
  value: (_) @_value) @item
  (#not-match? @_value "^loc[(]"))

(dump_header) @name @item
