"""All that the server uses of the translators, by topic, so that a small process loads only what it needs."""
