; Which names C code defines and uses. docs/adding-a-language.md explains the captures.

(struct_specifier name: (_) @class body: (_)) @scope.class
(union_specifier name: (_) @class body: (_)) @scope.class
(enum_specifier name: (_) @class body: (_))
(type_definition type: (struct_specifier !name body: (_)) declarator: (type_identifier) @class) @scope.class
(type_definition declarator: [(type_identifier) @class (pointer_declarator declarator: (type_identifier) @class)])
(enumerator name: (_) @constant)
(preproc_def name: (_) @constant)
(preproc_function_def name: (_) @function)

(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @function)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @function))
  ]) @scope.function
(declaration
  declarator: [
    (function_declarator declarator: (identifier) @function)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @function))
  ]) @scope.function
[(compound_statement) (for_statement)] @scope.block
(variadic_parameter) @parameter.rest

; A pointer has the members of what it points to, so the stars are left out of a type.
(parameter_declaration
  type: [(type_identifier) @type (struct_specifier name: (_) @type) (primitive_type) @type (_)]
  declarator: [
    (identifier) @parameter
    (_ declarator: (identifier) @parameter)
    (_ declarator: (_ declarator: (identifier) @parameter))
  ])
(declaration
  type: [(type_identifier) @type (struct_specifier name: (_) @type) (primitive_type) @type (_)]
  declarator: [
    (identifier) @variable
    (init_declarator declarator: [(identifier) @variable (_ declarator: (identifier) @variable)])
    (pointer_declarator declarator: [(identifier) @variable (pointer_declarator declarator: (identifier) @variable)])
    (array_declarator declarator: (identifier) @variable)
  ])
(field_declaration
  type: [(type_identifier) @type (struct_specifier name: (_) @type) (primitive_type) @type (_)]
  declarator: [(field_identifier) @variable (_ declarator: (field_identifier) @variable)])

[(identifier) (statement_identifier)] @use
(type_identifier) @use.type
(field_identifier) @use.member
(call_expression function: [(identifier) @use.call (field_expression field: (_) @use.call)])
(function_declarator declarator: (identifier) @use.call)
[(comment) (string_content) (preproc_arg)] @prose
