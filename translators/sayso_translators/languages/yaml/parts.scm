(block_mapping_pair key: (_) @name value: (_)? @value) @entry
(flow_pair key: (_) @name value: (_)? @value) @entry
(block_sequence_item [(block_node) (flow_node)]? @value) @item
(flow_node) @item
