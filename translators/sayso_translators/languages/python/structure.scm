; What can be selected, moved and deleted. structure/captures.py explains the capture names.

; Definitions
(function_definition name: (_) @function.name) @function
(decorated_definition (function_definition name: (_) @function.name)) @function
(class_definition body: (block (function_definition name: (_) @method.name) @method))
(class_definition body: (block (decorated_definition (function_definition name: (_) @method.name)) @method))
(function_definition name: (_) @constructor.name (#eq? @constructor.name "__init__")) @constructor
(class_definition name: (_) @class.name) @class
(decorated_definition (class_definition name: (_) @class.name)) @class
(class_definition name: (_) @enum.name superclasses: (_) @_parents (#match? @_parents "Enum|Flag")) @enum
(class_definition name: (_) @interface.name superclasses: (_) @_parents (#match? @_parents "Protocol|ABC")) @interface
(class_definition body: (block (expression_statement (assignment left: (_) @property.name)) @property))
(decorated_definition (decorator) @decorator)
(function_definition "async" @modifier)
(function_definition name: (_) @name)
(class_definition name: (_) @name)
(assignment left: (_) @name)
(keyword_argument name: (_) @name)
(function_definition name: (_) @function_name)
(class_definition name: (_) @class_name)
(class_definition superclasses: (argument_list (_) @parent) @parent.whole)
(class_definition superclasses: (_) @parent_list @parent_list.whole)
(function_definition parameters: (_) @parameter_list)
(function_definition parameters: (parameters (_) @parameter))
(lambda parameters: (lambda_parameters (_) @parameter))
(function_definition parameters: (parameters [(default_parameter) (typed_default_parameter)] @keyword_parameter))
(function_definition parameters: (parameters [(identifier) (typed_parameter)] @positional_parameter))
(_ type_parameters: (type_parameter (_) @type_parameter) @type_parameter.whole)
(_ type_parameters: (_) @type_parameter_list @type_parameter_list.whole)
(generic_type (type_parameter (_) @type_argument) @type_argument.whole)
(function_definition "->" @return_type.whole @type.whole return_type: (_) @return_type @type)
(_ ":" @type.whole type: (type) @type)
(block . (expression_statement (string) @docstring))
(module . (comment)* . (expression_statement (string) @docstring))

; Statements
(module (_) @statement @top_level_statement)
(block (_) @statement)
(_ (block) @body)
(lambda body: (_) @body)
[(import_statement) (import_from_statement) (future_import_statement)] @import
(if_statement "if" @if consequence: (_) @if) @if.whole
(elif_clause) @else_if
(else_clause) @else
(_ condition: (_) @condition)
(for_statement) @for @loop
(while_statement) @while @loop
(try_statement "try" @try body: (_) @try) @try.whole
(except_clause) @catch
(finally_clause) @finally
(match_statement) @switch
(case_clause) @case
(with_statement) @with
(with_statement (with_clause) @with_list)
(with_statement (with_clause (with_item) @with_item))
(with_statement (with_clause (with_item (as_pattern "as" @with_alias.whole alias: (_) @with_alias))))
(return_statement) @return
(return_statement (_) @return_value @value)
(raise_statement) @throw
(assert_statement) @assert
(pass_statement) @pass
(break_statement) @break
(continue_statement) @continue
[(assignment right: (_)) (augmented_assignment)] @assignment
(assignment !right) @declaration
(assignment left: (_) @assignment_variable)
(assignment right: (_) @assignment_value @value)
(augmented_assignment left: (_) @assignment_variable right: (_) @assignment_value @value)

; Expressions
(expression) @expression
(call function: [(identifier) @call.name (attribute attribute: (_) @call.name)]) @call
(call) @call
(call arguments: (argument_list) @argument_list)
(call arguments: (argument_list (_) @argument))
(call arguments: (generator_expression) @argument_list)
(call arguments: (generator_expression body: (_) @argument (_) @argument . ")"))
(call arguments: (argument_list (keyword_argument name: (_) @keyword_argument.name) @keyword_argument))
(call arguments: (argument_list (expression) @positional_argument))
(keyword_argument value: (_) @value @argument_value)
(default_parameter "=" @value.whole @parameter_value.whole value: (_) @value @parameter_value)
(typed_default_parameter "=" @value.whole @parameter_value.whole value: (_) @value @parameter_value)
(lambda) @lambda
[(list) (list_comprehension)] @list
[(dictionary) (dictionary_comprehension)] @dictionary
[(set) (set_comprehension)] @set
(tuple) @tuple
(generator_expression) @generator
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @comprehension
[(list) (set) (tuple)] @element_list
(list (_) @element)
(set (_) @element)
(tuple (_) @element)
(expression_list (_) @element)
(dictionary) @entry_list
(dictionary (_) @entry)
(dictionary (pair key: (_) @key))
(pair value: (_) @value)
(string) @string
(comment) @comment
(_ operator: _ @operator)
(comparison_operator operators: _ @operator)
(ERROR) @error

; What names mean. structure/bindings.py explains these captures.
[(function_definition) (lambda)] @namespace
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @namespace
(class_definition) @namespace @members @unseen
(_ name: (identifier) @outside @local body: (_))
(_ parameters: (_ (_ value: (_) @outside)))
(_ parameters: (_ (_ type: (_) @outside)))
(_ [return_type: (_) superclasses: (_)] @outside)
(_ body: (_) . (for_in_clause right: (_) @outside))
(parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(typed_parameter (identifier) @local)
[(default_parameter name: (_) @local) (typed_default_parameter name: (_) @local)]
[(list_splat_pattern (identifier) @local) (dictionary_splat_pattern (identifier) @local)]
[(assignment left: (identifier) @local) (augmented_assignment left: (identifier) @local)]
[(for_statement left: (identifier) @local) (for_in_clause left: (identifier) @local)]
[(pattern_list (identifier) @local) (tuple_pattern (identifier) @local) (list_pattern (identifier) @local)]
[(as_pattern_target (identifier) @local) (as_pattern_target (tuple (identifier) @local))]
(named_expression name: (_) @local)
(case_pattern (dotted_name . (identifier) @local .))
(splat_pattern (identifier) @local)
(aliased_import alias: (_) @local)
(_ name: (dotted_name . (identifier) @local @imported))
(aliased_import name: (dotted_name (identifier) @label @local.not @imported.not))
(import_from_statement module_name: [(dotted_name (identifier) @label) (_ (dotted_name (identifier) @label))])
(dotted_name "." (identifier) @label)
(keyword_argument name: (_) @label)
(global_statement (identifier) @global)
(nonlocal_statement (identifier) @nonlocal)
(attribute object: (_) @receiver attribute: (_) @receiver.name)
[(call) (await) (yield) (named_expression)] @effect
[(expression) (primary_expression)] @operand
