"""Time each feature through real VS Code, and measure what Sayso costs while the room is silent. Needs code-server."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.interfaces import FILES, IN_A_FILE, IN_A_WORKSPACE, LINES, Feature, project
from tests.extension.system import SAYSO, descendants, wait_for
from tests.extension.vscode import VSCode, build_vsix

TIMED_PHRASE = """
    const started = performance.now();
    const { outcome, message } = await vscode.commands.executeCommand("sayso.say", args[0]);
    if (outcome === "failed") throw new Error(`${args[0]}: ${message}`);
    return performance.now() - started;
"""
START_AFRESH = """
    const document = await vscode.workspace.openTextDocument(args[0]);
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand("workbench.action.files.revert");
    const cursor = document.positionAt(args[1]);
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(cursor, cursor) });
    await vscode.commands.executeCommand("type", { text: "0" });
"""
AWAIT_LABELS = """() => { window.labelsDrawn = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        const count = document.querySelectorAll(".view-line span[class*='ced-']").length;
        if (!count) return;
        observer.disconnect();
        document.body.offsetHeight; // The time includes the layout.
        resolve([Date.now(), count]);
    });
    observer.observe(document.querySelector(".view-lines"), { childList: true, subtree: true });
}); }"""
SHOW_LABELS = """const now = Date.now(); await vscode.commands.executeCommand("sayso.say", "show labels"); return now"""
IDLE_SECONDS = 30
AROUND_A_FILE = [Feature("Suggest", "suggest", ("total equals size plus", "choose one"))]
AROUND_A_WORKSPACE = [
    Feature("Type in the terminal", "terminal cat resort", last="clear line"),
    Feature("Filter a picker", "resort", ("press control p",)),
    Feature("Show changes", "show changes"),
]


def through_vscode(window, file, cursor, features, repeats):
    """From a typed phrase to the editor's confirmation of its effect, just after a keystroke in the open file."""

    def once(feature):
        window.run(START_AFRESH, str(file), cursor)
        for phrase in feature.first:
            window.say(phrase)
        elapsed = window.run(TIMED_PHRASE, feature.phrase)
        window.say(feature.last)
        return elapsed

    window.run(START_AFRESH, str(file), cursor)
    wait_for(lambda: window.say("open file resort")["outcome"], "done")
    return [statistics.median(once(feature) for _ in range(repeats)) for feature in features]


def print_table(vscode, features, sizes, args):
    features = [feature for feature in features if args.match.lower() in feature.name.lower()]
    if not features:
        return
    columns = []
    for lines, files in sizes.values():
        file, cursor = project(vscode.folder / f"lines{lines}files{files}", lines, files)
        subprocess.run(["git", "init", "--quiet", file.parent], check=True)
        window = vscode.window(file.parent.name)
        columns.append(through_vscode(window, file, cursor, features, args.repeats))
        window.reset()
        window.close()
    print(f"\n| Median ms at {' / '.join(sizes)} | VS Code |\n| --- | --- |")
    for feature, small, large in zip(features, *columns, strict=True):
        print(f"| {feature.name} | {small:.0f} / {large:.0f} (×{large / small:.1f}) |")


def print_label_time(window, repeats):
    """From the typed phrase to the laid-out labels of some 50 lines of real code."""
    window.page.set_viewport_size({"width": 1600, "height": 1080})
    window.open(
        "labels.py",
        Path(statistics.__file__).with_name("zipapp.py").read_text("utf-8").replace("def main", "‸def main"),
    )
    window.say("center line")
    browser = window.page.context.new_cdp_session(window.page)
    browser.send("Performance.enable", {"timeDomain": "threadTicks"})

    def processor_ms():
        metrics = browser.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    times, costs = [], []
    for _ in range(repeats + 1):
        window.say("hide labels")
        wait_for(window.page.locator(".view-line span[class*='ced-']").count, 0)
        window.page.evaluate(AWAIT_LABELS)
        spent = processor_ms()
        started = window.run(SHOW_LABELS)
        drawn, count = window.page.evaluate("window.labelsDrawn")
        times.append(drawn - started)
        costs.append(processor_ms() - spent)
    print(f"\nA screen of labels, with {count} digits: median {statistics.median(times[1:]):.0f} ms")
    print(f"The first time: {times[0]} ms. The window's processor time: median {statistics.median(costs[1:]):.0f} ms")
    window.reset()
    window.close()


def print_idle_cost(window):
    """The server, its workers and the capture process, listening to a hiss. VS Code itself is not counted."""
    window.open("idle.py", "myHeight = 0\n‸")
    window.listen()
    window.speak("my height equals seventy")
    capture, server = window.process("capture"), window.process("serve")

    def cpu_seconds():
        """A worker that has ended is counted in its parent's times."""
        return sum(sum(process.cpu_times()[:4]) for process in [capture, server, *descendants(server.pid)])

    def share_of_a_core(seconds):
        before = cpu_seconds()
        time.sleep(seconds)
        return (cpu_seconds() - before) / seconds

    wait_for(lambda: share_of_a_core(2) < 0.1)  # Indexing, which happens once, is over.
    print(f"\nListening in a silent room: {share_of_a_core(IDLE_SECONDS):.1%} of a core")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="", help="only features whose name contains this")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        vsix = build_vsix(Path(scratch, "sayso.vsix"))
        with VSCode(Path(scratch), vsix, {"sayso.path": SAYSO}) as vscode:
            print_table(vscode, IN_A_FILE + AROUND_A_FILE, {f"{count:,} lines": (count, 2) for count in LINES}, args)
            print_table(
                vscode, IN_A_WORKSPACE + AROUND_A_WORKSPACE, {f"{count:,} files": (200, count) for count in FILES}, args
            )
            if args.match.lower() in "labels":
                print_label_time(vscode.window("labels"), args.repeats)
            if args.match.lower() in "idle":
                print_idle_cost(vscode.window())


if __name__ == "__main__":
    main()
