; What TypeScript adds to JavaScript's symbols.scm.

(abstract_class_declaration name: (_) @class) @scope.class
(interface_declaration name: (_) @class) @scope.class
(enum_declaration name: (_) @class) @scope.class
(type_alias_declaration name: (_) @class) @scope.class
(enum_body [name: (_) @constant (enum_assignment name: (_) @constant)])
(extends_clause value: (_) @base)
(extends_type_clause type: (_) @base)
(type_parameter name: (_) @generic)

(function_declaration name: (_) @function return_type: (type_annotation (_) @type))
(method_definition name: (_) @function return_type: (type_annotation (_) @type))
(method_signature name: (_) @function return_type: (type_annotation (_) @type)?) @scope.function
(abstract_method_signature name: (_) @function return_type: (type_annotation (_) @type)?) @scope.function
(function_type) @scope.function

(required_parameter pattern: (identifier) @parameter type: (type_annotation (_) @type)? !value)
(required_parameter pattern: (identifier) @parameter.optional type: (type_annotation (_) @type)? value: (_))
(optional_parameter pattern: (identifier) @parameter.optional type: (type_annotation (_) @type)?)
(required_parameter pattern: (rest_pattern (identifier) @parameter.rest))
(required_parameter pattern: [(object_pattern) (array_pattern)] @parameter)
(variable_declarator name: (identifier) @variable type: (type_annotation (_) @type))
(public_field_definition name: (_) @variable type: (type_annotation (_) @type)? value: (_)? @value)
(property_signature name: (_) @variable type: (type_annotation (_) @type)?)

(type_identifier) @use.type
