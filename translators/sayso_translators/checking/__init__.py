"""Checks a language: its grammar, the cases that every language must pass, and its own cases."""

from sayso_translators.checking.cases import Verdict, verdicts
from sayso_translators.checking.faults import faults_in

__all__ = ["Verdict", "faults_in", "verdicts"]
