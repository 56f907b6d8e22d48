"""Words and a document go in; ranked edits and actions come out."""
