[(element) (script_element) (style_element)] @tag
(_ (start_tag) @open_tag)
(_ (end_tag) @close_tag)
(element (text) @content)
(_ (attribute) @attribute)
(_ (attribute (attribute_name) @attribute_name))
(_ (attribute [(attribute_value) (quoted_attribute_value)] @attribute_value))
(quoted_attribute_value) @string
(comment) @comment
(ERROR) @error
