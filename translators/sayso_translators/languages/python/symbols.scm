; Which names Python code defines and uses. docs/adding-a-language.md explains the captures.

(class_definition name: (_) @class) @scope.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
(class_definition type_parameters: (type_parameter (type (identifier) @generic)))
(class_definition
  superclasses: (argument_list (subscript value: (_) @_base subscript: (identifier) @generic))
  (#match? @_base "(Generic|Protocol)$"))
(type_alias_statement left: (type (identifier) @class))

(function_definition name: (_) @function return_type: (_)? @type) @scope.function
(function_definition name: (_) @constructor (#eq? @constructor "__init__"))
(decorated_definition
  (decorator) @_decorator
  definition: (function_definition name: (_) @property)
  (#match? @_decorator "(property|\\.setter)$"))
(return_statement (_) @returned)
(lambda) @scope.function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block

(parameters (identifier) @parameter)
(lambda_parameters (identifier) @parameter)
(typed_parameter (identifier) @parameter type: (_) @type)
(default_parameter name: (identifier) @parameter.optional value: (_) @value)
(typed_default_parameter name: (identifier) @parameter.optional type: (_) @type)
(parameters (list_splat_pattern (identifier) @parameter.rest @type.tuple))
(typed_parameter (list_splat_pattern (identifier) @parameter.rest @type.tuple))
(dictionary_splat_pattern (identifier) @parameter.keywords @type.dict)

(assignment left: (identifier) @variable type: (_)? @type right: (_)? @value)
(assignment left: (pattern_list (identifier) @variable) @tuple right: (_) @value)
(assignment
  left: (attribute object: (identifier) @_object attribute: (_) @attribute)
  type: (_)? @type
  right: (_)? @value
  (#any-of? @_object "self" "cls"))
(pattern_list (attribute object: (identifier) @_object attribute: (_) @attribute) (#eq? @_object "self"))
(pattern_list [(identifier) @variable (list_splat_pattern (identifier) @variable)])
(tuple_pattern (identifier) @variable)
(list_pattern (identifier) @variable)
(named_expression name: (_) @variable value: (_) @value)
(as_pattern_target (identifier) @variable)
(as_pattern . [(call) (identifier) (attribute) (await)] @value alias: (as_pattern_target (identifier) @variable))
(as_pattern_target (tuple (identifier) @variable))
(as_pattern (case_pattern) (identifier) @variable)
(case_pattern (dotted_name . (identifier) @variable .))
(keyword_pattern (dotted_name . (identifier) @variable .))
(splat_pattern (identifier) @variable)

(for_statement left: [(identifier) @variable (pattern_list (identifier) @variable) @tuple] right: (_) @value.each)
(for_in_clause left: [(identifier) @variable (pattern_list (identifier) @variable) @tuple] right: (_) @value.each)

(import_statement name: (dotted_name) @import.first)
(import_statement name: (aliased_import name: (_) @import alias: (_) @alias))
(import_from_statement module_name: (_) @from name: (dotted_name) @import)
(import_from_statement module_name: (_) @from name: (aliased_import name: (_) @import alias: (_) @alias))
(import_from_statement module_name: (_) @import.all (wildcard_import))

[(string) (concatenated_string)] @literal.str
((string . (string_start) @_start) @literal.bytes (#match? @_start "[bB]"))
(integer) @literal.int
(float) @literal.float
[(true) (false) (comparison_operator) (not_operator)] @literal.bool
[(list) (list_comprehension)] @literal.list
[(dictionary) (dictionary_comprehension)] @literal.dict
[(set) (set_comprehension)] @literal.set
[(tuple) (expression_list)] @literal.tuple
(list . (_) @item.list)
(call function: (identifier) @_name arguments: (argument_list . (_) @items.list) (#any-of? @_name "list" "sorted"))
(call function: (identifier) @_name arguments: (argument_list . (_) @items.Iterator) (#any-of? @_name "iter" "reversed"))
(call function: (identifier) @_name arguments: (argument_list . (_) @items.enumerate) (#eq? @_name "enumerate"))

(identifier) @use
(attribute attribute: (_) @use.member)
(call function: [(identifier) @use.call (attribute attribute: (_) @use.call)])
(function_definition name: (_) @use.call)
(class_definition name: (_) @use.type)
(relative_import (dotted_name (identifier) @use.member))
(dotted_name "." (identifier) @use.member)
[(comment) (string_content)] @prose
