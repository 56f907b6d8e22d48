[(block_mapping) (flow_mapping)] @dictionary
[(block_sequence) (flow_sequence)] @list
(block_mapping (block_mapping_pair key: (_) @entry.name) @entry)
(flow_mapping (flow_pair key: (_) @entry.name) @entry)
(_ key: (_) @key)
(_ value: (_) @value)
(block_sequence (block_sequence_item) @element)
(flow_sequence (flow_node) @element)
[(double_quote_scalar) (single_quote_scalar)] @string
(comment) @comment
(ERROR) @error
