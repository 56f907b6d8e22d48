(section . (atx_heading (inline) @name)) @section
(setext_heading (paragraph) @name) @section
(list_item (paragraph) @value) @item
(paragraph) @paragraph
(pipe_table_row . (pipe_table_cell) @name . (pipe_table_cell)? @value) @row
(fenced_code_block) @code
