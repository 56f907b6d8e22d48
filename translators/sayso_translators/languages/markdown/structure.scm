(list) @list
(list (list_item) @element)
(ERROR) @error
