(table . (_) @name) @section
(table_array_element . (_) @name) @section
(pair . (_) @name . (_) @value) @entry
[
  (inline_table) (array) (string) (integer) (float) (boolean)
  (local_date) (local_time) (local_date_time) (offset_date_time)
] @item
