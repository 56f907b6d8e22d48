; What can be selected, moved and deleted. structure/captures.py explains the capture names.

; Definitions
(method_declaration name: (_) @function.name) @function
(constructor_declaration name: (_) @function.name @constructor.name) @function @constructor
(_ (method_declaration name: (_) @method.name) @method)
(class_declaration name: (_) @class.name) @class
(record_declaration name: (_) @class.name) @class
(interface_declaration name: (_) @interface.name) @interface
(enum_declaration name: (_) @enum.name) @enum
(_ (field_declaration declarator: (_ name: (_) @property.name)) @property)
(_ (constant_declaration declarator: (_ name: (_) @property.name)) @property)
(_ (modifiers [(annotation) (marker_annotation)] @decorator))
(_ (modifiers ["public" "protected" "private" "abstract" "static" "final" "default" "synchronized" "native"
               "transient" "volatile" "sealed" "non-sealed" "strictfp"] @modifier))
(_ (modifiers) @modifier_list)
(_ name: (identifier) @name)
(method_declaration name: (_) @function_name)
(class_declaration name: (_) @class_name)
(class_declaration (superclass (_) @parent) @parent.whole)
(class_declaration (superclass) @parent_list)
(interface_declaration (extends_interfaces (type_list (_) @parent)) @parent.whole)
(interface_declaration (extends_interfaces (type_list) @parent_list) @parent_list.whole)
(_ (super_interfaces (type_list (_) @implements)) @implements.whole)
(_ (super_interfaces (type_list) @implements_list) @implements_list.whole)
(_ (throws (_) @throws) @throws.whole)
(_ (formal_parameters) @parameter_list)
(_ (formal_parameters (_) @parameter))
(lambda_expression (inferred_parameters (_) @parameter))
(lambda_expression parameters: (identifier) @parameter)
(catch_clause (catch_formal_parameter) @parameter)
(_ (type_parameters (_) @type_parameter) @type_parameter.whole)
(_ (type_parameters) @type_parameter_list @type_parameter_list.whole)
(_ (type_arguments (_) @type_argument) @type_argument.whole)
(method_declaration type: (_) @return_type)
(_ type: (_) @type)
(package_declaration) @package
(import_declaration) @import

; Statements
(program (_) @statement @top_level_statement)
(block (_) @statement)
(constructor_body (_) @statement)
(class_body (_) @statement)
(interface_body (_) @statement)
(enum_body_declarations (_) @statement)
(switch_block_statement_group (statement) @statement)
(_ body: (_) @body)
(if_statement consequence: (_) @body)
(if_statement alternative: (block) @body)
(finally_clause (block) @body)
(if_statement "if" @if consequence: (_) @if) @if.whole
(if_statement alternative: (if_statement "if" @if.not))
(if_statement "else" @else_if alternative: (if_statement consequence: (_) @else_if))
(if_statement "else" @else alternative: [(block) (expression_statement) (return_statement) (throw_statement)] @else)
(_ condition: (_) @condition)
[(for_statement) (enhanced_for_statement)] @for @loop
(while_statement) @while @loop
(do_statement) @do @loop
(_ "try" @try body: (_) @try) @try.whole
(catch_clause) @catch
(finally_clause) @finally
(switch_expression) @switch
(switch_block [(switch_block_statement_group) (switch_rule)] @case)
(synchronized_statement) @synchronized
(try_with_resources_statement) @with
(try_with_resources_statement (resource_specification (resource) @with_item))
(return_statement) @return
(return_statement (_) @return_value @value)
(throw_statement) @throw
(assert_statement) @assert
(break_statement) @break
(continue_statement) @continue
(assignment_expression) @assignment
(assignment_expression left: (_) @assignment_variable right: (_) @assignment_value @value)
(_ declarator: (variable_declarator value: (_))) @assignment
(_ declarator: (variable_declarator name: (_) @assignment_variable))
(_ declarator: (variable_declarator "=" @assignment_value.whole @value.whole value: (_) @assignment_value @value))
[(local_variable_declaration) (field_declaration)] @declaration

; Expressions
(expression) @expression
(method_invocation name: (_) @call.name) @call
[(object_creation_expression) (explicit_constructor_invocation)] @call
(_ [(argument_list) (annotation_argument_list)] @argument_list)
(_ (argument_list (_) @argument))
(annotation (annotation_argument_list (_) @argument))
(element_value_pair key: (_) @key value: (_) @value) @keyword_argument
(lambda_expression) @lambda
(array_initializer) @list @element_list
(array_initializer (_) @element)
(enum_body (enum_constant) @element)
[(string_literal) (character_literal)] @string
[(line_comment) (block_comment)] @comment
((block_comment) @docstring @_comment (#match? @_comment "^/\\*\\*"))
(_ operator: _ @operator)
(ERROR) @error

; What names mean. structure/bindings.py explains these captures.
[(method_declaration) (constructor_declaration) (lambda_expression) (block) (constructor_body) (switch_block)] @namespace
[(for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @namespace
[(class_body) (interface_body) (enum_body) (record_declaration)] @namespace @members
[(method_declaration name: (_) @outside) (constructor_declaration name: (_) @outside) (record_declaration name: (_) @outside)]
(enhanced_for_statement value: (_) @outside)
[(formal_parameter name: (_) @local) (catch_formal_parameter name: (_) @local) (resource name: (_) @local)]
[(enhanced_for_statement name: (_) @local) (variable_declarator name: (_) @local) (enum_constant name: (_) @local)]
[(lambda_expression parameters: (identifier) @local) (inferred_parameters (identifier) @local)]
(instanceof_expression name: (_) @local)
(method_declaration name: (_) @local @callee)
(method_invocation name: (_) @callee)
(method_reference "::" (identifier) @callee)
(element_value_pair key: (_) @label)
(scoped_identifier (identifier) @label)
(field_access object: (_) @receiver field: (_) @receiver.name)
(method_invocation object: (_) @receiver name: (_) @receiver.name)
(method_reference . (_) @receiver (identifier) @receiver.name .)
[(method_invocation) (object_creation_expression) (assignment_expression) (update_expression)] @effect
(update_expression (identifier) @assigned)
[(expression) (primary_expression)] @operand
