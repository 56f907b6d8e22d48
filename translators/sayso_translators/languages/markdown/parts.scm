(section . (atx_heading (inline) @name)) @section
(setext_heading (paragraph) @name) @section
(list_item (paragraph) @value) @item
(paragraph) @paragraph
(pipe_table_row) @row
(fenced_code_block) @code
