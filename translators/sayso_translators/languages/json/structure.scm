(object) @dictionary
(array) @list
(object (pair key: (_) @entry.name) @entry)
(pair key: (_) @key)
(pair value: (_) @value)
(array (_) @element)
(string) @string
(comment) @comment
(ERROR) @error
