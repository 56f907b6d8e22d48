"""Documents, languages and actions: the values that every other part of the translators shares."""
