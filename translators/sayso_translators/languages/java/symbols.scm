; Which names Java code defines and uses. docs/adding-a-language.md explains the captures.

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration "static"? @member (scoped_identifier) @import .)
(import_declaration [(identifier) (scoped_identifier)] @import.all (asterisk))

(class_declaration name: (_) @class) @scope.class.open
(interface_declaration name: (_) @class) @scope.class.open
(enum_declaration name: (_) @class) @scope.class.open
(record_declaration name: (_) @class) @scope.class.open
(annotation_type_declaration name: (_) @class) @scope.class.open
(object_creation_expression type: (_) @base (class_body)) @scope.class.open
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
(enum_declaration "enum" @base.Enum)
(type_parameter (type_identifier) @generic)

(method_declaration type: (_) @type name: (_) @function) @scope.function
(method_declaration (modifiers "private" @private) name: (_) @function)
(constructor_declaration name: (_) @constructor) @scope.function
(annotation_type_element_declaration type: (_) @type name: (_) @function)
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @function)))
(lambda_expression) @scope.function
[
  (block) (constructor_body) (switch_block) (for_statement) (enhanced_for_statement) (catch_clause)
  (try_with_resources_statement)
] @scope.block

(formal_parameter type: (_) @type name: (_) @parameter dimensions: (_)? @dimensions)
(spread_parameter (_) @type . "..." @dimensions (variable_declarator name: (_) @parameter.rest))
(lambda_expression parameters: [(identifier) @parameter (inferred_parameters (identifier) @parameter)])
(catch_formal_parameter (catch_type . (_) @type) name: (_) @variable)

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @variable dimensions: (_)? @dimensions))
(field_declaration (modifiers "private" @private) declarator: (variable_declarator name: (_) @variable))
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @constant))
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @constant)))
(local_variable_declaration
  type: (_) @type
  declarator: (variable_declarator name: (_) @variable dimensions: (_)? @dimensions)
  (#not-eq? @type "var"))
(local_variable_declaration
  type: (_) @_type
  declarator: (variable_declarator name: (_) @variable value: (_)? @value)
  (#eq? @_type "var"))
(enhanced_for_statement type: (_) @type name: (_) @variable (#not-eq? @type "var"))
(enhanced_for_statement name: (_) @variable value: (_) @value.each)
(resource type: (_) @type name: (_) @variable (#not-eq? @type "var"))
(resource name: (_) @variable value: (_) @value)
(instanceof_expression right: (_) @type name: (_) @variable)
(type_pattern (_) @type (identifier) @variable)
(record_pattern_component (_) @type (identifier) @variable)

(string_literal) @literal.String
(decimal_integer_literal) @literal.int
(decimal_floating_point_literal) @literal.double
[(true) (false)] @literal.boolean
(object_creation_expression type: (_) @literal)
(cast_expression type: (_) @literal)

(identifier) @use
(type_identifier) @use.type
(field_access field: (identifier) @use.member)
(method_invocation object: (_) name: (_) @use.member)
(method_invocation name: (_) @use.call)
(method_declaration name: (_) @use.call)
(method_reference "::" (identifier) @use.member.call)
(scoped_identifier scope: (scoped_identifier name: (_) @use.member))
(package_declaration (scoped_identifier name: (_) @use.member))
[(line_comment) (block_comment) (string_fragment)] @prose
