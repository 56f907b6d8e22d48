; What can be selected, moved and deleted. structure/captures.py explains the capture names.

; Definitions
(function_declaration name: (_) @function.name) @function
(generator_function_declaration name: (_) @function.name) @function
(method_definition name: (_) @function.name) @function
(function_expression) @function
(_ (variable_declarator name: (identifier) @function.name value: (arrow_function))) @function
(export_statement declaration: (function_declaration name: (_) @function.name)) @function
(export_statement (_ (variable_declarator name: (identifier) @function.name value: (arrow_function)))) @function
(_ (method_definition name: (_) @method.name) @method)
((method_definition name: (_) @constructor.name) @constructor (#eq? @constructor.name "constructor"))
(class_declaration name: (_) @class.name) @class
(export_statement declaration: (class_declaration name: (_) @class.name)) @class
(_ (decorator) @decorator)
(_ ["static" "async" "export"] @modifier)
(_ name: (_) @name)
(function_declaration name: (_) @function_name)
(method_definition name: (_) @function_name)
(class_declaration name: (_) @class_name)
(_ (formal_parameters) @parameter_list)
(_ (formal_parameters (_) @parameter))
(arrow_function parameter: (_) @parameter)
(catch_clause parameter: (_) @parameter)
(import_statement) @import

; Statements
(program (_) @statement @top_level_statement)
(statement_block (_) @statement)
(class_body (_) @statement)
(switch_case body: (_) @statement)
(switch_default body: (_) @statement)
(_ body: [(statement_block) (class_body) (switch_body) (expression)] @body)
(if_statement consequence: (_) @body)
(else_clause (statement_block) @body)
(if_statement "if" @if consequence: (_) @if) @if.whole
(else_clause (if_statement "if" @if.not))
(else_clause "else" @else_if (if_statement consequence: (_) @else_if))
(else_clause [(statement_block) (expression_statement) (return_statement) (throw_statement)]) @else
(_ condition: (_) @condition)
[(for_statement) (for_in_statement)] @for @loop
(while_statement) @while @loop
(do_statement) @do @loop
(try_statement "try" @try body: (_) @try) @try.whole
(catch_clause) @catch
(finally_clause) @finally
(switch_statement) @switch
(switch_body [(switch_case) (switch_default)] @case)
(return_statement) @return
(return_statement (_) @return_value @value)
(throw_statement) @throw
(break_statement) @break
(continue_statement) @continue
[(assignment_expression) (augmented_assignment_expression)] @assignment
(assignment_expression left: (_) @assignment_variable right: (_) @assignment_value @value)
(augmented_assignment_expression left: (_) @assignment_variable right: (_) @assignment_value @value)
(_ (variable_declarator value: (_))) @assignment
(_ (variable_declarator name: (_) @assignment_variable))
(_ (variable_declarator "=" @assignment_value.whole @value.whole value: (_) @assignment_value @value))
[(lexical_declaration) (variable_declaration)] @declaration

; Expressions
(expression) @expression
(call_expression function: (_) @call.name) @call
(new_expression) @call
(_ (arguments) @argument_list)
(_ (arguments (_) @argument))
(arrow_function) @lambda
(array) @list @element_list
(array (_) @element)
(named_imports (_) @element)
(object) @dictionary @entry_list
(object (_) @entry)
(object (pair key: (_) @key value: (_) @value))
[(string) (template_string)] @string
(comment) @comment
((comment) @docstring @_comment (#match? @_comment "^/\\*\\*"))
(_ operator: _ @operator)
(ERROR) @error

; Markup
[(jsx_element) (jsx_self_closing_element)] @tag
(jsx_element (jsx_opening_element) @open_tag)
(jsx_element (jsx_closing_element) @close_tag)
(jsx_element [(jsx_element) (jsx_self_closing_element) (jsx_expression) (jsx_text)] @markup)
(_ (jsx_attribute) @attribute)
(_ (jsx_attribute . (_) @attribute_name))
(_ (jsx_attribute (_) (_) @attribute_value))

; What names mean. structure/bindings.py explains these captures.
[(function_declaration) (generator_function_declaration) (function_expression) (arrow_function)] @namespace
[(method_definition) (for_statement) (for_in_statement) (catch_clause) (statement_block) (switch_body)] @namespace
(class_body) @namespace @members @unseen
[(function_declaration name: (_) @outside @local) (generator_function_declaration name: (_) @outside @local)]
(method_definition name: (_) @outside)
(class_body (_ name: (_) @local))
(class_declaration name: (_) @local)
(variable_declarator name: (identifier) @local)
(variable_declaration (variable_declarator name: (identifier) @hoisted))
[(arrow_function parameter: (_) @local) (catch_clause parameter: (identifier) @local)]
(for_in_statement kind: _ left: (identifier) @local)
[(array_pattern (identifier) @local) (rest_pattern (identifier) @local) (pair_pattern value: (identifier) @local)]
(shorthand_property_identifier_pattern) @local @shorthand
(shorthand_property_identifier) @shorthand
[(import_clause (identifier) @local) (namespace_import (identifier) @local)]
(import_specifier name: (_) @local @imported !alias)
(import_specifier name: (_) @label alias: (_) @local)
(export_specifier name: (_) @exported !alias)
(export_specifier alias: (_) @label)
[(pair key: (_) @label) (pair_pattern key: (_) @label)]
(object (method_definition name: (_) @label))
(member_expression object: (_) @receiver property: (_) @receiver.name)
[(call_expression) (new_expression) (await_expression) (yield_expression)] @effect
[(assignment_expression) (augmented_assignment_expression) (update_expression)] @effect
(update_expression argument: (identifier) @assigned)
[(expression) (primary_expression)] @operand
