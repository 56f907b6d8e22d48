; The nodes that TypeScript's parser names otherwise.

(_ (field_definition property: (_) @property.name) @property)
(_ (class_heritage (_) @parent) @parent.whole)
(_ (class_heritage) @parent_list)
(formal_parameters [(identifier) @local (assignment_pattern left: (identifier) @local)])
(field_definition property: (_) @local)
