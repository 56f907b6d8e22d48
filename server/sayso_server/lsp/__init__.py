"""Sayso as a language server. docs/protocol.md describes the messages."""
