"""`sayso calibrate`: fit recognition to the user's voice, or delete what was learned."""

import argparse
from functools import partial
from pathlib import Path

from sayso_server.profile import Profile


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--device", default="", metavar="NAME", help="the microphone (default: the system's)")
    source.add_argument(
        "--recordings",
        type=Path,
        metavar="FOLDER",
        help="instead of reading aloud: recordings with a .txt file beside each, or with a manifest.tsv",
    )
    source.add_argument("--phrases", action="store_true", help="only print the phrases, to record them elsewhere")
    source.add_argument("--delete", action="store_true", help="delete the calibration and the personal vocabulary")
    parser.add_argument("--speaker", help="whose recordings to take from the manifest")
    parser.add_argument(
        "--method",
        choices=("best", "adapt", "hmm"),
        default="best",
        help="adapt the standard recogniser, train an HMM, or try both (the default)",
    )
    parser.add_argument("--model-folder", type=Path, metavar="FOLDER", help="where the standard speech model is")


def run(args: argparse.Namespace) -> int:
    profile, report = Profile(), partial(print, flush=True)
    if args.delete:
        report(
            f"Deleted the profile in {profile.folder}."
            if profile.delete()
            else f"There is no profile in {profile.folder}."
        )
        return 0

    # Imported here because they take seconds, which deleting and --help need not wait.
    from sayso_recognizer.parakeet.model import Parakeet
    from sayso_recognizer.parakeet.store import ensure_model
    from sayso_server.profile import takes
    from sayso_server.profile.calibration import calibrate

    if args.phrases:
        report("\n".join(takes.phrases()))
        return 0
    recorded = takes.from_folder(args.recordings, args.speaker, report) if args.recordings else None
    # What can fail does so before the user has read for minutes.
    parakeet = Parakeet(ensure_model(args.model_folder))
    profile.folder.mkdir(parents=True, exist_ok=True)
    if recorded is None:
        with takes.microphone(args.device) as events:
            recorded = takes.read_aloud(takes.phrases(), events, report)
    calibrate(recorded, parakeet, profile, args.method, report)
    report(f"The profile is in {profile.folder}. It holds no audio.")
    return 0
