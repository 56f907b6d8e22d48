from sayso_translators import placing
from sayso_translators.core.document import Edit
from tests.marked import document_from, marked


def test_slots_follow_typing_above_and_below():
    placed = placing.expand("f(${1:a}, ${2:b})", document_from("x = 1\n‸\ny = 2\n"))
    end = len(placed.document.text)
    typed = placed.document.edited([Edit(0, 0, "import os\n"), Edit(end, end, "z = 3\n")])
    assert (
        marked(placing.move_slot(typed, placed.progress, 1).document) == "import os\nx = 1\nf(a, ‸b‸)\ny = 2\nz = 3\n"
    )


def test_slots_are_gone_once_their_text_is():
    placed = placing.expand("f(${1:a}, ${2:b})", document_from("‸"))
    emptied = placed.document.edited([Edit(0, len(placed.document.text), "")])
    assert placing.move_slot(emptied, placed.progress, 1).failure == "There is no next slot."


def test_slots_belong_to_one_file():
    placed = placing.expand("f($1, $2)", document_from("‸", path="/a.py"))
    assert placing.move_slot(document_from("f(, )", path="/b.py"), placed.progress, 1).failure


def test_a_snippet_of_several_lines_is_indented_like_the_file():
    placed = placing.expand("with ${1:lock}:\n\t$0", document_from("def f():\n  x = 1‸\n"))
    assert marked(placed.document) == "def f():\n  x = 1\n  with ‸lock‸:\n    pass\n"


def test_escaped_text_stays_text():
    text = r"costs $1, ${2:x} or \$"
    assert placing.expand(placing.escaped(text), document_from("‸")).document.text == text
