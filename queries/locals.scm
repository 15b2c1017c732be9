; The body of a custom operation holds the arguments of its regions, and not its results.
(custom_body
  (region)) @local.scope

(region) @local.scope

[
  (result_name)
  (argument_name)
] @local.definition

(value_use) @local.reference
