"""Requests in files that have no grammar of code: data, Markdown, markup, and every language without a plug-in.

A file is a tree of `parts`. The wording of a request gives its verb, and what the file holds settles its target.
"""
