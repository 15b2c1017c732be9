; A use takes the colour that the capture of its definition ends in.

; The body of a custom operation holds the arguments of its regions, and not its results.
(custom_body
  (region)) @local.scope

(region) @local.scope

(result_name) @local.definition.variable

(argument_name) @local.definition.variable.parameter

(value_use) @local.reference
