; Which names JavaScript code defines and uses. docs/adding-a-language.md explains the captures.

(import_statement (import_clause [(identifier) @variable (namespace_import (identifier) @variable)]))
(import_statement (import_clause (named_imports (import_specifier name: (_) @import !alias))) source: (_) @from)
(import_specifier alias: (_) @variable)

(class_declaration name: (_) @class) @scope.class
(function_declaration name: (_) @function) @scope.function
(generator_function_declaration name: (_) @function) @scope.function
(method_definition name: (_) @function) @scope.function
(method_definition name: (_) @constructor (#eq? @constructor "constructor"))
(method_definition ["get" "set"] name: (_) @property)
[(arrow_function) (function_expression)] @scope.function
[(statement_block) (for_statement) (for_in_statement) (catch_clause)] @scope.block
(return_statement (_) @returned)

(arrow_function parameter: (_) @parameter)
(variable_declarator name: (identifier) @variable value: (_)? @value)
(for_in_statement left: (identifier) @variable right: (_) @value.each)
(catch_clause parameter: (identifier) @variable)
(shorthand_property_identifier_pattern) @variable
(pair_pattern value: (identifier) @variable)
(array_pattern (identifier) @variable)
(assignment_expression left: (member_expression object: (this) property: (_) @attribute) right: (_) @value)

[(string) (template_string)] @literal.String
(array) @literal.Array
(regex) @literal.RegExp
(new_expression constructor: (_) @literal)

[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @use
(property_identifier) @use.member
(call_expression function: [(identifier) @use.call (member_expression property: (_) @use.call)])
(method_definition name: (_) @use.call)
(function_declaration name: (_) @use.call)
(new_expression constructor: (identifier) @use.type)
[(comment) (string_fragment)] @prose
