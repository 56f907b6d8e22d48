"""Synthetic recordings of the phrases in phrases.txt, made by make.py."""

import re
from pathlib import Path


def recording_of(phrase):
    return Path(__file__).with_name(re.sub(r"\W+", "-", phrase.lower())[:80] + ".opus")
