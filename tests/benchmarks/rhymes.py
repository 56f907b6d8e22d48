"""Errors on the final word of the Modified Rhyme Test, chosen among all its words.

python -m tests.benchmarks.rhymes SPEECH_FOLDER [--full]
"""

import argparse
from collections import Counter
from pathlib import Path

from sayso_recognizer.audio import read_audio
from sayso_recognizer.hmm.adaptation import adapt
from sayso_recognizer.hmm.cepstra import FrontEnd
from sayso_recognizer.hmm.corpus import read_lexicon, read_manifest
from sayso_recognizer.hmm.decoding import Transcriber
from sayso_recognizer.hmm.training import Recipe, stages
from sayso_recognizer.hmm.utterance import Example

COLUMNS = ("Monophones", "Tied triphones", "Mixtures", "Adapted")


def quietly(line):
    pass


class Experiment:
    def __init__(self, folder, dimensions):
        self.lexicon, self.recipe = read_lexicon(folder / "lexicon.dict"), Recipe(FrontEnd(dimensions=dimensions))
        recordings = read_manifest(folder / "manifest.tsv")
        self.speaker = {each.name: each.speaker for each in recordings}
        self.speakers = sorted(set(self.speaker.values()))
        features = self.recipe.front_end.features
        self.examples = [Example(each.name, each.words, features(read_audio(each.path))) for each in recordings]
        self.words = sorted({each.words[-1] for each in recordings})

    def leaving_out(self, speaker):
        """Adapts on half of the speaker's words and tests on the other half, then the other way round."""
        test = self.of(speaker, self.examples)
        model, errors = self.trained_without(test)
        halves = [[each for each in test if self.words.index(each.words[-1]) % 2 == half] for half in (0, 1)]
        for own, other in halves, halves[::-1]:
            errors["Adapted"] += self.errors(adapt(model, own, "both", quietly), other)
        return errors

    def with_everyone(self):
        """Each word is tested in one voice and trained in the other three."""
        voice = {word: self.speakers[number % len(self.speakers)] for number, word in enumerate(self.words)}
        test = [each for each in self.examples if voice[each.words[-1]] == self.speaker[each.name]]
        model, errors = self.trained_without(test)
        for speaker in self.speakers:
            own = [each for each in self.of(speaker, self.examples) if each not in test]
            errors["Adapted"] += self.errors(adapt(model, own, "both", quietly), self.of(speaker, test))
        return errors

    def trained_without(self, test):
        training = [each for each in self.examples if each not in test]
        monophones, triphones, *_, mixtures = stages(training, self.lexicon, self.recipe, quietly)
        errors = [self.errors(model, test) for model in (monophones, triphones, mixtures)]
        return mixtures, Counter(dict(zip(COLUMNS, errors, strict=False)), tested=len(test))

    def errors(self, model, test):
        transcriber = Transcriber(model, f"please select the word ( {' | '.join(self.words)} )")
        return sum(transcriber.words(each.features) != each.words for each in test)

    def of(self, speaker, examples):
        return [each for each in examples if self.speaker[each.name] == speaker]


def show(dimensions, label, errors):
    rates = " | ".join(f"{errors[column] / errors['tested']:.1%}" for column in COLUMNS)
    removed = 1 - errors["Adapted"] / errors["Mixtures"]
    print(f"| {dimensions} | {label} | {errors['tested']} | {rates} | {removed:.0%} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path, help="the folder that holds mrt/")
    parser.add_argument("--full", action="store_true", help="the whole table, not one speaker in 36 dimensions")
    args = parser.parse_args()
    print(f"| Dimensions | Test | Recordings | {' | '.join(COLUMNS)} | Errors removed |\n|{' --- |' * 8}")
    for dimensions in (36, 24) if args.full else (36,):
        experiment, total = Experiment(args.speech / "mrt", dimensions), Counter()
        for speaker in experiment.speakers[: None if args.full else 1]:
            errors = experiment.leaving_out(speaker)
            show(dimensions, f"{speaker} left out", errors)
            total.update(errors)
        if args.full:
            show(dimensions, "Each left out", total)
            show(dimensions, "All four in training", experiment.with_everyone())


if __name__ == "__main__":
    main()
