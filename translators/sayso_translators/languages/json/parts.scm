(pair key: (_) @name value: (_) @value) @entry
[(object) (array) (string) (number) (true) (false) (null)] @item
