"""The workspace index, through a real worker process."""

import asyncio
import importlib.machinery
import os
import sys

import psutil
import pytest

from sayso_server.indexing import jobs
from sayso_server.indexing.indexer import Indexer
from sayso_server.indexing.listing import files_in, project_of
from sayso_server.indexing.worker import Worker
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import document_from
from tests.server.client import Client


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture
async def indexer():
    indexer = Indexer()
    yield indexer
    indexer.close()


async def workspace_table(indexer, language="python"):
    await indexer.settled()
    return next(
        layer.table
        for layer in indexer.knowledge.scope_at(document_from("", language)).layers
        if layer.kind == "in_workspace"
    )


async def workspace_names(indexer, language="python"):
    return {symbol.name for symbol in await workspace_table(indexer, language)}


def test_listing_honours_ignore_files_and_skips_environments(tmp_path):
    kept = [".gitignore", "a.py", "docs/readme.md", "sub/.gitignore", "sub/keep.log", "sub/top.py", "é/b.py"]
    ignored = ["x.log", "top.py", "build/a.py", "sub/build/a.py", "sub/own.py", "mine.py", "node_modules/a.js"]
    write(tmp_path, dict.fromkeys([*kept, *ignored, "env/pyvenv.cfg", "env/lib/a.py"], ""))
    rules = {".gitignore": "\ufeff*.log\r\n!\r\n\\\r\n/top.py\r\nbuild/\r\n", "sub/.gitignore": "!keep.log\nown.py"}
    write(tmp_path, {**rules, ".git/info/exclude": "mine.py"})
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.py")
    assert sorted(os.path.relpath(path, tmp_path) for path, _ in files_in(str(tmp_path))) == kept


def test_a_project_is_the_nearest_marked_folder_but_never_home(tmp_path, monkeypatch):
    write(tmp_path, {".git/HEAD": "", "app/pom.xml": ""})
    monkeypatch.setenv("HOME", str(tmp_path))
    assert project_of(tmp_path / "app/src/A.java") == tmp_path / "app"
    assert project_of(tmp_path / "notes/a.py") is None


async def test_files_as_people_save_them_are_read_and_others_skipped(indexer, tmp_path):
    files = {
        "bom.py": "\ufeffmarked = 1\r\n",
        "latin.py": "# coding: latin-1\ncafé = 1\n".encode("latin-1"),
        "broken.py": "def f(:\n    pass\n\ndef sound(): pass\n",
        "binary.py": b"binary = 1\0\xff",
        "huge.py": "huge = 1\n" * jobs.LARGEST_FILE,
        "minified.py": "minified = 1;" * 5000,
        "A.java": "class Other {}",
    }
    write(tmp_path, files)
    indexer.set_roots([str(tmp_path)])
    names = await workspace_names(indexer)
    assert {"marked", "café", "sound"} <= names
    assert not {"binary", "huge", "minified", "Other"} & names
    assert await workspace_names(indexer, "java") == {"Other"}
    assert len(indexer.knowledge.files) == len(files)


async def test_the_index_follows_the_disk_and_the_folders(indexer, tmp_path):
    write(
        tmp_path, {"one/a.py": "first = 1", "one/b.py": "second = 1", "one/c.py": "third = 1", "two/d.py": "other = 1"}
    )
    root = tmp_path / "one"
    indexer.set_roots([str(root)])
    assert await workspace_names(indexer) == {"first", "second", "third"}

    write(root, {"a.py": "changed = 1", "new.py": "created = 1", ".gitignore": "c.py"})
    (root / "b.py").unlink()
    indexer.changed_on_disk(str(root / name) for name in ("a.py", "b.py", "new.py", ".gitignore"))
    assert await workspace_names(indexer) == {"changed", "created"}

    write(root, {"__init__.py": ""})
    indexer.changed_on_disk([str(root / "__init__.py")])
    assert (await workspace_table(indexer)).get("created").origin == "one.new"

    indexer.set_roots([str(tmp_path / "two")])
    assert await workspace_names(indexer) == {"other"}


async def test_the_editors_text_overrides_the_disk_until_it_is_closed(indexer, tmp_path):
    write(tmp_path, {"a.py": "saved = 1"})
    path = str(tmp_path / "a.py")
    indexer.set_roots([str(tmp_path)])
    indexer.focus(document_from("typed = 1", path=path))
    assert await workspace_names(indexer) == set()
    indexer.focus(document_from("", path=str(tmp_path / "b.py")))
    assert await workspace_names(indexer) == {"typed"}
    indexer.edited(document_from("renamed = 1", path=path))
    indexer.changed_on_disk([path])
    assert await workspace_names(indexer) == {"renamed"}
    indexer.closed(path)
    assert await workspace_names(indexer) == {"saved"}


async def test_a_remote_workspace_is_read_through_the_editor():
    class Remote:
        async def find_files(self, limit):
            return ["remote://host/w/a.py", "remote://host/w/unreadable.py"]

        async def read_files(self, paths):
            return ["far = 1" if path.endswith("/a.py") else None for path in paths]

    indexer = Indexer(Remote())
    indexer.set_roots(["remote://host/w"])
    assert await workspace_names(indexer) == {"far"}
    assert (await workspace_table(indexer)).get("far").origin == "a"
    indexer.close()


async def test_library_names_are_fetched_ahead_and_a_scope_never_waits_for_them(indexer):
    document = document_from("import json\ntext = json.dumps(1)\n‸")
    indexer.focus(document)
    assert indexer.knowledge.scope_at(document).lookup("len") is None
    await indexer.settled()
    scope = indexer.knowledge.scope_at(document)
    assert scope.lookup("len").kind == "function"
    assert "upper" in scope.members(scope.lookup("text"))


async def test_installed_packages_are_read_and_nothing_in_the_workspace_is_run(indexer, tmp_path, monkeypatch):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    packages = "env/lib/python3.11/site-packages"
    compiled = "fast" + importlib.machinery.EXTENSION_SUFFIXES[0]
    files = dict.fromkeys(["json.py", "jedi.py", "sitecustomize.py", "conftest.py", f"{packages}/gi.py"], trap)
    files |= {f"{packages}/start.pth": f"import os; {trap}", f"{packages}/{compiled}": "", "env/pyvenv.cfg": ""}
    write(tmp_path, {**files, f"{packages}/vendor/__init__.py": trap + "def connect(host, port=1): ..."})
    monkeypatch.chdir(tmp_path)
    document = document_from("import vendor, gi, fast, json\n‸", path=str(tmp_path / "main.py"))
    indexer.set_roots([str(tmp_path)])
    indexer.focus(document)
    await indexer.settled()
    scope = indexer.knowledge.scope_at(document)
    assert scope.members(scope.lookup("vendor")).get("connect").parameters == ("host", "port=")
    assert not (tmp_path / "ran").exists()


async def test_the_worker_outlives_a_failed_job_and_comes_back_after_dying():
    worker = Worker()
    first = await worker.run(os.getpid)
    with pytest.raises(RuntimeError, match="invalid literal"):
        await worker.run(int, "x")
    assert await worker.run(os.getpid) == first
    with pytest.raises(RuntimeError, match="worker process failed"):
        await worker.run(sys.exit)
    second = await worker.run(os.getpid)
    assert not any("numpy" in mapped.path for mapped in psutil.Process(second).memory_maps())
    worker.close()
    assert not any(map(psutil.pid_exists, (first, second)))


async def test_a_job_is_done_again_if_the_worker_dies_during_it(indexer, tmp_path):
    write(tmp_path, {"a.py": "first = 1"})
    earlier = set(psutil.Process().children())
    indexer.set_roots([str(tmp_path)])
    await asyncio.sleep(0)
    [worker] = set(psutil.Process().children()) - earlier
    worker.kill()
    assert await workspace_names(indexer) == {"first"}


async def test_words_that_went_without_a_library_can_wait_for_it(indexer, tmp_path):
    write(tmp_path, {"env/pyvenv.cfg": "", "env/lib/python3.11/site-packages/fastweb.py": "class FastWEB: ..."})
    indexer.set_roots([str(tmp_path)])
    document = document_from("‸", path=str(tmp_path / "main.py"))
    indexer.focus(document)
    await indexer.settled()
    assert not await indexer.catch_up()
    translator, words = Translator(indexer.knowledge), words_of("from fastweb import fast web")
    translator.translate(words, Situation(document))
    assert await indexer.catch_up()
    assert translator.translate(words, Situation(document))[0].document.text.strip() == "from fastweb import FastWEB"


def test_the_first_import_from_an_installed_module_has_its_real_name(tmp_path):
    write(tmp_path, {"env/pyvenv.cfg": "", "env/lib/python3.11/site-packages/fastweb.py": "class FastWEB: ..."})
    with Client(root=tmp_path.as_uri()) as client:
        client.open((tmp_path / "main.py").as_uri(), "")
        client.say("from fastweb import fast web")
        assert client.text.strip() == "from fastweb import FastWEB"
