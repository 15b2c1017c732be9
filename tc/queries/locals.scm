; A scalar attribute is used by its bare name, as a dimension is. Tensors are left out: a size may
; have a tensor's name, and a locals query has one namespace.
(definition) @local.scope

(attribute
  name: (attribute_name) @local.definition)

(attribute_access
  name: (attribute_name) @local.reference)

(affine_variable) @local.reference
