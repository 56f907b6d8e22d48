import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso_translators.workbench.tracebacks import Failure, Frame, failures_in, within

FILES = {
    "tax.py": "def rate():\n    return 1 / 0\n",
    "test_tax.py": "from tax import rate\n\n\ndef test_rate():\n    rate()\n\n\n"
    "def test_sum():\n    assert 1 + 1 == 3\n",
}


def failures_of(folder, *arguments, files=FILES):
    for name, text in files.items():
        (folder / name).write_text(text)
    run = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    paths = [f"{folder}/{name}" for name in files]
    found = [within(failure, str(folder), paths) for failure in failures_in(run.stdout + run.stderr)]
    return [(one.message[-1], [(path.rpartition("/")[2], line) for path, line, _ in one.frames]) for one in found]


@pytest.mark.parametrize("style", ["short", "long", "auto"])
def test_pytest(tmp_path, style):
    assert failures_of(tmp_path, "-m", "pytest", "--color=yes", f"--tb={style}", "-p", "no:asyncio") == [
        ("ZeroDivisionError: division by zero", [("tax.py", 2), ("test_tax.py", 5)]),
        ("assert (1 + 1) == 3", [("test_tax.py", 9)]),
    ]


def test_a_python_program_and_a_syntax_error(tmp_path):
    files = FILES | {"main.py": "import json, tax\njson.dumps(object(), default=lambda _: tax.rate())\n"}
    frames = [("tax.py", 2), ("main.py", 2), ("main.py", 2)]
    assert failures_of(tmp_path, "main.py", files=files) == [("ZeroDivisionError: division by zero", frames)]
    [(message, frames)] = failures_of(tmp_path, "bad.py", files={"bad.py": "x = 1\ndef (\n"})
    assert (message, frames) == ("SyntaxError: invalid syntax", [("bad.py", 2)])


def test_java_frames_are_found_by_their_package():
    output = (
        "java.lang.IllegalStateException: empty\r\n"
        "\tat java.base/java.util.Objects.check(Objects.java:10)\r\n"
        "\tat shop.Cart$Line.total(Cart.java:12)\r\n"
        "\tat java.base/jdk.internal.Accessor.invoke0(Native Method)\r\n"
        "\tat app//shop.CartTest.adds(CartTest.java:7)\r\n"
        "[ERROR] /p/src/shop/Cart.java:[3,9] cannot find symbol\r\n"
    )
    files = ["/p/other/Cart.java", "/p/src/shop/Cart.java", "/p/test/shop/CartTest.java"]
    frames = Frame(files[1], 12, "total"), Frame(files[2], 7, "adds")
    assert [within(failure, "/p", files) for failure in failures_in(output)] == [
        Failure("IllegalStateException", ("java.lang.IllegalStateException: empty",), frames),
        Failure("error", ("cannot find symbol",), (Frame(files[1], 3),)),
    ]


PIECES = [
    "___ test ___",
    "\n",
    "E  ",
    "a.py:3: ",
    "in f",
    '  File "a.py", line 2',
    "\tat a.B.c(B.java:1)",
    "\x1b[1m",
    " ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_any_output_gives_only_frames_in_the_workspace(output):
    for failure in failures_in(output):
        assert {frame.path for frame in within(failure, "/p", ["/p/a.py"]).frames} <= {"/p/a.py"}
