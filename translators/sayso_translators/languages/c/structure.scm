; What can be selected, moved and deleted. structure/captures.py explains the capture names.

; Definitions
(function_definition declarator: (function_declarator declarator: (_) @function.name)) @function
(function_definition declarator: (_ declarator: (function_declarator declarator: (_) @function.name))) @function
(function_declarator declarator: (identifier) @function_name @name)
(struct_specifier name: (_)? @class.name body: (_)) @class
(union_specifier name: (_)? @class.name body: (_)) @class
(enum_specifier name: (_)? @enum.name body: (_)) @enum
(_ (field_declaration declarator: (_) @property.name) @property)
(_ [(storage_class_specifier) (type_qualifier)] @modifier)
(_ (parameter_list) @parameter_list)
(_ (parameter_list (_) @parameter))
(function_definition declarator: (function_declarator (parameter_list) @parameter_list))
(function_definition type: (_) @return_type)
(_ type: (_) @type)
(preproc_include) @import

; Statements
(translation_unit (_) @statement @top_level_statement)
(compound_statement (_) @statement)
(field_declaration_list (_) @statement)
(case_statement ":" (_) @statement)
(_ body: (_) @body)
(if_statement consequence: (_) @body)
(else_clause (compound_statement) @body)
(if_statement "if" @if consequence: (_) @if) @if.whole
(else_clause (if_statement "if" @if.not))
(else_clause "else" @else_if (if_statement consequence: (_) @else_if))
(else_clause [(compound_statement) (expression_statement) (return_statement)]) @else
(_ condition: (_) @condition)
(for_statement) @for @loop
(while_statement) @while @loop
(do_statement) @do @loop
(switch_statement) @switch
(compound_statement (case_statement) @case)
(return_statement) @return
(return_statement (_) @return_value @value)
(break_statement) @break
(continue_statement) @continue
(assignment_expression) @assignment
(assignment_expression left: (_) @assignment_variable right: (_) @assignment_value @value)
(declaration declarator: (init_declarator)) @assignment
(declaration declarator: (init_declarator declarator: (_) @assignment_variable))
(declaration declarator: (init_declarator "=" @assignment_value.whole @value.whole value: (_) @assignment_value @value))
(declaration) @declaration

; Expressions
(expression) @expression
(call_expression function: (_) @call.name) @call
(_ (argument_list) @argument_list)
(_ (argument_list (_) @argument))
(initializer_list) @list @element_list
(initializer_list (_) @element)
(initializer_list (initializer_pair designator: (_) @key value: (_) @value) @entry)
(enumerator_list (enumerator) @element)
[(string_literal) (char_literal)] @string
(comment) @comment
(_ operator: _ @operator)
(ERROR) @error

; What names mean. structure/bindings.py explains these captures.
[(function_definition) (compound_statement) (for_statement)] @namespace
(declaration (function_declarator (parameter_list) @namespace))
(field_declaration_list) @namespace @members @unseen
(field_declaration declarator: [(field_identifier) @local (_ declarator: (field_identifier) @local)])
(parameter_declaration declarator: (identifier) @local)
(declaration declarator: (identifier) @local)
(init_declarator declarator: (identifier) @local)
(pointer_declarator declarator: (identifier) @local)
(array_declarator declarator: (identifier) @local)
(field_expression argument: (_) @receiver field: (_) @receiver.name)
[(call_expression) (assignment_expression) (update_expression)] @effect
[(update_expression argument: (identifier) @assigned) (pointer_expression "&" argument: (identifier) @assigned)]
(expression) @operand
