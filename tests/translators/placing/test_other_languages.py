import pytest

from sayso_translators import placing
from sayso_translators.core.document import Document, Span
from sayso_translators.core.language import Language
from sayso_translators.dictation.fragment import Fragment, Part
from sayso_translators.placing.at_cursor import context_at, put
from tests.marked import MARK, marked
from tests.translators.commands.saying import TRANSLATOR

TEXT = Language("notes", (), (), line_comment="", is_prose=True)


def document_and_scope(text, language):
    document = Document(text.replace(MARK, ""), language, Span(text.index(MARK), text.index(MARK)))
    return document, TRANSLATOR.knowledge.scope_at(document)


@pytest.mark.parametrize(
    ("verb", "after"),
    [
        (placing.insert, "It's done. Don't wait‸\n"),
        (placing.comment, "It's done. Don't wait‸\n"),
        (placing.add, "It's done.\nDon't wait‸\n"),
    ],
)
def test_a_text_file_takes_prose(verb, after):
    assert marked(verb(("don't", "wait"), *document_and_scope("It's done.‸\n", TEXT))[0].document) == after


def test_bare_words_change_no_text_file():
    (placed,) = placing.dictate(("x", "equals", "one"), *document_and_scope("‸", TEXT))
    assert "start prose" in placed.failure
    assert placed.document.text == ""


@pytest.mark.parametrize(
    ("before", "part", "after"),
    [
        ("(+‸)\n", Part("statement", "(f 'x)"), "(+ (f 'x)‸)\n"),
        ("(f 'a‸ b)\n", Part("statement", "1"), "(f 'a 1‸ b)\n"),
        ("(define (f)\n  (g‸))\n", Part("function", "(define (h))"), "(define (f)\n  (g))\n\n(define (h))‸\n"),
    ],
)
def test_a_language_without_commas(before, part, after, tmp_path):
    (tmp_path / "spoken.grammar").write_text("statement:\n    pass\n")
    (tmp_path / "layout.toml").write_text("separator = ' '\nquotes = ['\"']\n")
    document, scope = document_and_scope(before, Language("lisp", (), (tmp_path,), line_comment=";"))
    (_, draft), *_ = put(context_at(document, scope), Fragment((part,), 0.0, (), "statements"), scope)
    assert marked(draft.document(document)) == after
