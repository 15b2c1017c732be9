(definition
  class: (class_name) @name) @definition.class

(definition
  name: (identifier) @name) @definition.function

(interface_list
  (class_name) @name @reference.implementation)

(call
  function: (identifier) @name) @reference.call
