(jsx_element
  (jsx_opening_element name: (_)? @name) @opening
  (jsx_closing_element name: (_)? @closing_name) @closing) @tag
(jsx_self_closing_element name: (_) @name) @tag @opening
(jsx_attribute . (_) @name (_)? @value) @attribute
