; For one name, the first pattern wins. The tags library refuses helper captures, so the `local`
; ones stand in: in this file it reads nothing from them. A test holds that the kinds here are
; those that the library gives.

; Symbols in custom form

(operation
  name: (custom_operation_name) @local.reference
  body: (custom_body
    (symbol_name) @name)
  (#match? @local.reference "global")) @definition.variable ; words.rs: VARIABLE

(operation
  name: (custom_operation_name) @local.reference
  body: (custom_body
    (symbol_name) @name)
  (#match? @local.reference "module")) @definition.module ; words.rs: MODULE

(operation
  body: (custom_body
    (symbol_name) @name
    .
    (argument_list))) @definition.function

(operation
  body: (custom_body
    (symbol_name) @name
    .
    (angle_group)
    .
    (argument_list))) @definition.function

(operation
  name: (custom_operation_name) @local.reference
  body: (custom_body
    (symbol_name) @name
    (region))
  (#match? @local.reference "func")) @definition.function ; words.rs: FUNCTION

(operation
  body: (custom_body
    (symbol_name) @name
    .
    (region))) @definition.module

(operation
  body: (custom_body
    (symbol_name) @name)) @definition.variable

; Symbols in generic form

(operation
  name: (generic_operation_name) @local.reference
  [
    (properties
      (dictionary_attribute
        (named_attribute
          name: (_) @local.definition
          value: (string_attribute
            value: (string) @name))))
    (dictionary_attribute
      (named_attribute
        name: (_) @local.definition
        value: (string_attribute
          value: (string) @name)))
  ]
  (#any-of? @local.definition "sym_name" "\"sym_name\"")
  (#match? @local.reference "module")) @definition.module ; words.rs: MODULE

(operation
  name: (generic_operation_name) @local.reference
  [
    (properties
      (dictionary_attribute
        (named_attribute
          name: (_) @local.definition
          value: (string_attribute
            value: (string) @name))))
    (dictionary_attribute
      (named_attribute
        name: (_) @local.definition
        value: (string_attribute
          value: (string) @name)))
  ]
  (#any-of? @local.definition "sym_name" "\"sym_name\"")
  (#match? @local.reference "func")) @definition.function ; words.rs: FUNCTION

(operation
  [
    (properties
      (dictionary_attribute
        (named_attribute
          name: (_) @local.definition
          value: (string_attribute
            value: (string) @name))))
    (dictionary_attribute
      (named_attribute
        name: (_) @local.definition
        value: (string_attribute
          value: (string) @name)))
  ]
  (#any-of? @local.definition "sym_name" "\"sym_name\"")) @definition.variable

; Aliases

(attribute_alias_definition
  name: (attribute_alias_name) @name) @definition.constant

(type_alias_definition
  name: (type_alias_name) @name) @definition.type

; References

(symbol_use) @name @reference.call

(attribute_alias) @name @reference.constant

(type_alias) @name @reference.type
