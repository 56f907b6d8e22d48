"""What the tags of the grammars in `wording/` stand for. Importing a module enters its verbs in the table."""

from sayso_translators.formats.verbs import adding, changing, editing, markdown, markup, shaping  # noqa: F401
