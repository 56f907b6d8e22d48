"""The names that Sayso knows."""

from sayso_translators.names.definitions import Outline, Region
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.names.live import LiveTable
from sayso_translators.names.outline import Outliner, exported
from sayso_translators.names.symbol import Symbol
from sayso_translators.names.table import letters_of

__all__ = ["Knowledge", "LiveTable", "Outline", "Outliner", "Region", "Symbol", "exported", "letters_of"]
