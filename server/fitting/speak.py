#!/usr/bin/env -S uv run --quiet --no-config --script
# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["huggingface-hub", "kokoro-onnx", "piper-tts", "soundfile", "soxr"]
# ///
"""Has synthetic voices read a seeded sample of the fitting phrases. It writes FLAC files and a `manifest.tsv`."""

import argparse
import json
import os
import random
import re
import sys
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests/benchmarks/suites"))

import numpy as np  # noqa: E402
import onnxruntime  # noqa: E402
import soundfile  # noqa: E402
import soxr  # noqa: E402
from huggingface_hub import hf_hub_download  # noqa: E402
from kokoro_onnx.tokenizer import Tokenizer  # noqa: E402
from piper import PiperConfig, PiperVoice, SynthesisConfig  # noqa: E402
from sources import unpacked  # noqa: E402

PHRASES = ROOT / "translators/fitting/phrases"
RATE, KOKORO_RATE = 16_000, 24_000
LONGEST = 14
VOICES = {
    "kokoro": """af_alloy af_aoede af_bella af_heart af_jessica af_kore af_nova af_sky am_adam am_echo am_eric am_fenrir
    am_liam am_onyx bf_alice bf_lily bm_daniel bm_fable ef_dora hf_alpha hm_psi im_nicola pf_dora""".split(),
    "piper": ["en_US-ljspeech-medium", "en_US-john-medium"] * 3 + ["en_GB-cori-high"],
}
"""The last of Piper's is slow, so it reads less. All other voices are left for checking."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("synthesiser", choices=VOICES)
    parser.add_argument("count", type=int)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    say: Callable[[str, str, float], np.ndarray] = {"kokoro": kokoro, "piper": piper}[args.synthesiser]
    dice, kinds = random.Random(args.synthesiser), phrases()
    args.folder.mkdir(parents=True, exist_ok=True)
    with (args.folder / "manifest.tsv").open("w", buffering=1) as manifest:
        print("path", "speaker", "text", "split", sep="\t", file=manifest)
        for number in range(args.count):
            text, voice = dice.choice(dice.choice(kinds)), dice.choice(VOICES[args.synthesiser])
            # Letters in a row are joined, so that "a" is not taken for the article.
            spelled = re.sub(r"\b[a-z]( [a-z])+\b", lambda letters: "-".join(letters[0].upper().split()), text)
            soundfile.write(args.folder / f"{number}.flac", say(spelled + ".", voice, dice.uniform(0.85, 1.2)), RATE)
            print(f"{number}.flac", voice, text, "train", sep="\t", file=manifest)


def phrases() -> list[list[str]]:
    """In kinds that are drawn equally often. The model is worst at code that is read out, so that is three of them."""
    suites = (ROOT / "tests/benchmarks/suites/data").glob("*/cases/real-lines.jsonl")
    lines = [row for file in sorted(PHRASES.glob("lines/*.jsonl")) for row in _rows(file)]
    terse = [row["say"] for file in sorted(suites) for row in _rows(file)]
    read_out = [row["say"] for row in lines if ".reading." in row["id"]] + terse
    steps = [step["say"] for case in _rows(PHRASES / "manual.jsonl") for step in case["steps"]]
    files = [tomllib.loads(file.read_text("utf-8")) for file in sorted(PHRASES.glob("requests/*.toml"))]
    requests = [case["say"] for file in files for cases in file.values() for case in cases.values()]
    words = [word for text in (*steps, *read_out) for word in text.split()]
    kinds = read_out, read_out, read_out, [row["say"] for row in lines], steps, requests, words
    return [[text for text in kind if _is_sayable(text)] for kind in kinds]


def kokoro(text: str, voice: str, speed: float) -> np.ndarray:
    tokens = _tokenizer().tokenize(_tokenizer().phonemize(text, "en-gb" if voice.startswith("b") else "en-us"))
    styles = np.fromfile(unpacked("npm:kokoro-js@1.2.1") / f"package/voices/{voice}.bin", np.float32).reshape(-1, 256)
    inputs = {"input_ids": np.int64([[0, *tokens, 0]]), "style": styles[[len(tokens)]], "speed": np.float32([speed])}
    samples = _session("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx").run(None, inputs)[0]
    return soxr.resample(samples.ravel(), KOKORO_RATE, RATE).clip(-1, 1)


def piper(text: str, voice: str, speed: float) -> np.ndarray:
    chunks = list(_piper_voice(voice).synthesize(text, SynthesisConfig(length_scale=1 / speed)))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return soxr.resample(samples, chunks[0].sample_rate, RATE).clip(-1, 1)


_tokenizer = cache(Tokenizer)


@cache
def _piper_voice(voice: str) -> PiperVoice:
    file = f"en/{voice.replace('-', '/')}/{voice}.onnx"
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{file}.json")).read_text("utf-8"))
    return PiperVoice(session=_session("rhasspy/piper-voices", file), config=PiperConfig.from_dict(config))


@cache
def _session(repository: str, file: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(hf_hub_download(repository, file), options)


def _rows(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def _is_sayable(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("[a-z' ]+", text)) and len(text.split()) <= LONGEST


if __name__ == "__main__":
    main()
