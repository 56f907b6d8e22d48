; What TypeScript adds to JavaScript's structure.scm.

(abstract_class_declaration name: (_) @class.name) @class
(interface_declaration name: (_) @interface.name) @interface
(enum_declaration name: (_) @enum.name) @enum
(enum_body (_) @element)
(_ [(method_signature name: (_) @method.name) (abstract_method_signature name: (_) @method.name)] @method)
(_ [(public_field_definition name: (_) @property.name) (property_signature name: (_) @property.name)] @property)
(_ [(accessibility_modifier) (override_modifier) "readonly" "abstract"] @modifier)
(_ (class_heritage (extends_clause value: (_) @parent) @parent.whole))
(_ (class_heritage (extends_clause) @parent_list))
(interface_declaration (extends_type_clause type: (_) @parent) @parent.whole)
(_ (class_heritage (implements_clause (_) @implements) @implements.whole))
(_ (class_heritage (implements_clause) @implements_list))
(_ (type_annotation (_) @type) @type.whole)
(_ return_type: (type_annotation (_) @return_type) @return_type.whole)
(_ (type_parameters (_) @type_parameter) @type_parameter.whole)
(_ (type_parameters) @type_parameter_list @type_parameter_list.whole)
(_ (type_arguments (_) @type_argument) @type_argument.whole)
(interface_body (_) @statement)
(_ body: [(interface_body) (enum_body)] @body)
(formal_parameters (_ pattern: (identifier) @local))
(property_signature name: (_) @label)
