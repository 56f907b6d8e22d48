(inline_table) @dictionary
(array) @list
(_ (pair . (_) @entry.name) @entry)
(pair . (_) @key)
(pair . (_) . (_) @value)
(array (_) @element)
(string) @string
(comment) @comment
(ERROR) @error
