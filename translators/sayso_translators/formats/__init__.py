"""Requests in files that have no grammar of code: data, Markdown, markup, and every language without a plug-in.

The wording of a request gives its verb, and what the file holds settles its target. `reading` runs these steps:

parts                     the file as a tree of entries, items, sections, tags and lines
sightings, scene, aiming  where the words are written in it, and which part they describe
asides, parsing           the words as a request, by the grammars in `wording/`; `free_words` reads its new text
job, verbs                the edit, written by `values` and `likeness` and laid out by `arranging`
judging, validity         what speaks against the result, and whether the file is still valid

`habits` holds what differs between kinds of file.
"""
