"""`sayso hmm`: train, adapt and test a recogniser of your own."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from sayso_recognizer.audio import read_audio
from sayso_recognizer.hmm.adaptation import METHODS, adapt
from sayso_recognizer.hmm.cepstra import DIMENSIONS, KINDS, FrontEnd
from sayso_recognizer.hmm.corpus import (
    Pronunciations,
    Recording,
    composed,
    listed,
    read_lexicon,
    read_manifest,
    read_text,
    read_transcripts,
    require_words,
    units_in,
)
from sayso_recognizer.hmm.decoding import Transcriber
from sayso_recognizer.hmm.labels import format_labels, read_labels
from sayso_recognizer.hmm.model import Model
from sayso_recognizer.hmm.scoring import scored
from sayso_recognizer.hmm.storage import load_model, save_model
from sayso_recognizer.hmm.training import Recipe, train
from sayso_recognizer.hmm.tying import read_questions
from sayso_recognizer.hmm.utterance import Example, Utterance, long_enough
from sayso_translators.api.speech import pronunciations


def configure(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(metavar="TOOL", required=True)

    def tool(name: str, action: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        options = tools.add_parser(name, help=summary, description=summary)
        options.set_defaults(action=action)
        if name not in ("train", "score"):
            options.add_argument("model", type=Path, metavar="MODEL")
            options.add_argument("--lexicon", type=Path, metavar="FILE", help="more words, or other pronunciations")
        options.add_argument(
            "manifest", type=Path, metavar="MANIFEST", help="tab-separated: path, speaker, text, split"
        )
        options.add_argument("--split", help="only this split's recordings")
        options.add_argument("--speaker", help="only this speaker's recordings")
        return options

    options = tool("train", _train, "train a model on transcribed recordings")
    options.add_argument("--lexicon", type=Path, metavar="FILE", help="words and their units (default: English)")
    options.add_argument("--out", type=Path, metavar="MODEL", required=True)
    options.add_argument("--features", choices=KINDS, default=FrontEnd.kind, help="default: %(default)s")
    options.add_argument(
        "--dimensions", type=int, choices=DIMENSIONS, default=FrontEnd.dimensions, help="default: %(default)s"
    )
    options.add_argument("--states", type=_count, default=Recipe.states, help="in each unit (default: %(default)s)")
    options.add_argument(
        "--mixtures", type=_count, default=Recipe.mixtures, help="the most Gaussians in a state (default: %(default)s)"
    )
    options.add_argument("--monophones", action="store_true", help="make no triphones")
    options.add_argument(
        "--questions", type=Path, metavar="FILE", help="classes of units (default: found by clustering)"
    )
    options.add_argument("--labels", type=Path, metavar="FOLDER", help="of .lab files (default: beside the recordings)")

    options = tool("decode", _decode, "print each recording's path, a tab and its words")
    options.add_argument("--grammar", type=Path, metavar="FILE", help="EBNF (default: a bigram of the training text)")

    options = tool("align", _align, "write an HTK label file for each recording")
    options.add_argument("--out", type=Path, metavar="FOLDER", required=True)

    options = tool("score", _score, "compare the output of decode with the manifest")
    options.add_argument("transcripts", type=Path, metavar="TRANSCRIPTS", help="what decode printed")

    options = tool("adapt", _adapt, "adapt a model to one speaker's recordings")
    options.add_argument("--method", choices=METHODS, default="both", help="default: %(default)s")
    options.add_argument("--out", type=Path, metavar="MODEL", required=True)


def run(args: argparse.Namespace) -> int:
    args.action(args)
    return 0


def _train(args: argparse.Namespace) -> None:
    recordings = _recordings(args)
    lexicon = read_lexicon(args.lexicon) if args.lexicon else _english(recordings)
    require_words(recordings, lexicon)
    _require_writable(args.out, args)
    units = units_in(lexicon)
    questions = read_questions(args.questions, units) if args.questions else ()
    recipe = Recipe(
        FrontEnd(args.features, args.dimensions), args.states, not args.monophones, questions, args.mixtures
    )
    files = [_label_file(args.labels, each) if args.labels else each.path.with_suffix(".lab") for each in recordings]
    if args.labels and not any(map(Path.exists, files)):
        raise FileNotFoundError(
            f"{args.labels} holds labels for none of the recordings; the first would be {files[0]}."
        )
    examples = [
        replace(example, labels=read_labels(file, units)) if file.exists() else example
        for example, file in zip(_examples(recordings, recipe.front_end), files, strict=True)
    ]
    _save(train(examples, lexicon, recipe, _report), args.out)


def _decode(args: argparse.Namespace) -> None:
    model, recordings = _model(args), read_manifest(args.manifest, args.split, args.speaker, transcribed=False)
    transcriber = Transcriber(model, read_text(args.grammar) if args.grammar else None, str(args.grammar))
    for example in _examples(recordings, model.front_end):
        with tqdm.external_write_mode():
            sys.stdout.buffer.write(f"{example.name}\t{' '.join(transcriber.words(example.features))}\n".encode())
            sys.stdout.flush()


def _align(args: argparse.Namespace) -> None:
    model, recordings = _model(args), _recordings(args)
    require_words(recordings, model.lexicon)
    files = {recording.name: _label_file(args.out, recording) for recording in recordings}
    examples = long_enough(_examples(recordings, model.front_end), model, _report)
    for example in examples:
        files[example.name].parent.mkdir(parents=True, exist_ok=True)
        files[example.name].write_text(format_labels(Utterance(example, model).align(model)), "utf-8")
    _report(f"Wrote {len(examples)} label files to {args.out}")


def _score(args: argparse.Namespace) -> None:
    said = {composed(recording.name): recording.words for recording in _recordings(args)}
    heard = read_transcripts(args.transcripts)
    if strangers := [name for name in heard if name not in said]:
        raise ValueError(f"These are not among the chosen recordings of {args.manifest}: {listed(strangers, 3)}.")
    if (args.split or args.speaker) and (absent := [name for name in said if name not in heard]):
        raise ValueError(f"{args.transcripts} has no line for {listed(absent, 3)}.")
    print(scored((said[name], words) for name, words in heard.items()))


def _adapt(args: argparse.Namespace) -> None:
    model, recordings = _model(args), _recordings(args)
    require_words(recordings, model.lexicon)
    _require_writable(args.out, args)
    _save(adapt(model, list(_examples(recordings, model.front_end)), args.method, _report), args.out)


def _recordings(args: argparse.Namespace) -> list[Recording]:
    return read_manifest(args.manifest, args.split, args.speaker)


def _english(recordings: Sequence[Recording]) -> Pronunciations:
    words = {word for each in recordings for word in each.words if re.fullmatch("[A-Za-z][A-Za-z']*", word)}
    return {word: list(pronunciations(word.lower())) for word in sorted(words)}


def _model(args: argparse.Namespace) -> Model:
    model = load_model(args.model)
    return model.with_words(read_lexicon(args.lexicon)) if args.lexicon else model


def _examples(recordings: Sequence[Recording], front_end: FrontEnd) -> Iterator[Example]:
    for recording in tqdm(recordings, unit=" recordings", leave=False, disable=None):
        yield Example(recording.name, recording.words, front_end.features(read_audio(recording.path)))


def _label_file(folder: Path, recording: Recording) -> Path:
    """The recording's own path below `folder`, which it never leaves."""
    name = Path(recording.name).with_suffix(".lab")
    return folder.joinpath(*(part for part in name.parts if part not in ("..", name.anchor)))


def _require_writable(out: Path, args: argparse.Namespace) -> None:
    """Find out before the work, not after it."""
    inputs = (args.manifest, args.lexicon, vars(args).get("questions"))
    if any(out.resolve() == path.resolve() for path in inputs if path):
        raise ValueError(f"The model would overwrite {out}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(out.parent, os.W_OK):
        raise PermissionError(f"Cannot write to {out.parent}.")


def _save(model: Model, path: Path) -> None:
    save_model(model, path)
    _report(f"Saved {path}: {model.mixtures.states} states, {len(model.mixtures.owners)} Gaussians")


def _report(line: str) -> None:
    print(line, file=sys.stderr)


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 64:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 to 64, not {text!r}")
    return int(text)
