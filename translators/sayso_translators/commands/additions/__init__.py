"""Requests to add something. Only the document tells where their code ends and their place begins."""
