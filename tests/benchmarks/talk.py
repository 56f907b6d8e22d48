"""Play talk into real VS Code while a command waits in its terminal, and count what the talk did."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from tests.extension.system import SAYSO, wait_for
from tests.extension.vscode import VSCode, build_vsix, done


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds recordings of talk, as .opus files")
    recordings = sorted(parser.parse_args().folder.glob("*.opus"))
    with tempfile.TemporaryDirectory() as scratch:
        vsix = build_vsix(Path(scratch, "sayso.vsix"))
        with VSCode(Path(scratch), vsix, {"sayso.path": SAYSO}) as vscode:
            window = vscode.window()
            window.open("source.py", "total = 1\n‸")
            window.listen()
            done(window, "terminal touch ran dot text")
            window.run("utterances.length = 0")
            for recording in recordings:
                window.sound.play(recording, "Headset")
            window.speak("did you run it")
            heard = window.run("return utterances")
            print(f"{len(recordings)} recordings:", dict(Counter(one["outcome"] for one in heard)))
            print("Carried out:", [one["text"] for one in heard if one["outcome"] == "done"])
            print("The command ran:", (window.folder / "ran.txt").exists())
            print("The file changed:", window.text() != "total = 1\n")
            window.speak("run it")
            wait_for((window.folder / "ran.txt").exists)
            print('It ran on "run it".')


if __name__ == "__main__":
    main()
