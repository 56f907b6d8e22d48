; The nodes that TypeScript's parser names otherwise.

(class_heritage (_) @base)
(field_definition property: (_) @variable value: (_)? @value)
(formal_parameters (identifier) @parameter)
(formal_parameters (assignment_pattern left: (identifier) @parameter.optional right: (_) @value))
(formal_parameters (rest_pattern (identifier) @parameter.rest))
(formal_parameters [(object_pattern) (array_pattern)] @parameter)
