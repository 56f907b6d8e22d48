(_ (start_tag (tag_name) @name) @opening (end_tag (tag_name) @closing_name)? @closing) @tag
(element (self_closing_tag (tag_name) @name) @opening) @tag
(attribute (attribute_name) @name [(attribute_value) (quoted_attribute_value)]? @value) @attribute
