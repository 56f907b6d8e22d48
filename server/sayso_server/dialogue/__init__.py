"""The dialogue between a user and an editor: what was said, what it did, and what can be taken back."""

from sayso_server.dialogue import corrections, effects, undoing  # noqa: F401  They register the handlers of actions.
from sayso_server.dialogue.dialogue import Dialogue
from sayso_server.dialogue.transaction import Menu, Transaction, perform
from sayso_server.dialogue.utterance import Utterance

__all__ = ["Dialogue", "Menu", "Transaction", "Utterance", "perform"]
