import pytest

from sayso_server.user_commands.dragonfly import module

pytestmark = pytest.mark.usefixtures("dragonfly")

RULES = """\
import os
from dragonfly import *

print("This must not disturb Sayso.")
pets = List("pets", ["cat"])

def spin():
    while True:
        pass

class Keys(MappingRule):
    mapping = {
        "hop [<n>]": Key("left:%(n)d"),
        "grab word": Key("cs-left"),
        "shout <text>": Function(lambda text: Text(str(text).upper()).execute()),
        "draw <shape> <n>": Text("%(shape)s") * Repeat(extra="n"),
        "year <year>": Paste("%(year)d%%"),
        "level 8": Text("if a:\\nb") + Key("shift:down, left, shift:up, lparen, space, np5/5"),
        "feed <pet>": Text("%(pet)s"),
        "adopt a dog": Function(lambda: pets.append("big dog")),
        "double hop": Mimic("hop", "two") + Mimic("sign", "off"),
        "click it": Text("x") + Mouse("left"),
        "sneak a click": Function(lambda: Mouse("left").execute()),
        "blow up": Text("x") + Function(lambda: 1 / 0),
        "spin around": Function(spin),
        "drop dead": Function(lambda: os._exit(3)),
    }
    extras = [
        IntegerRef("n", 1, 10),
        ShortIntegerRef("year", 0, 3000),
        Dictation("text"),
        Choice("shape", {"(star | asterisk)": "*", "dash": "-"}),
        ListRef("pet", pets),
    ]
    defaults = {"n": 1}

class Letters(CompoundRule):
    spec = "spell out <letters>"
    extras = [Repetition(Choice(None, {"apple": "a", "berry": "b"}), 1, 16, name="letters")]

    def _process_recognition(self, node, extras):
        Text("".join(extras["letters"])).execute()

grammar = Grammar("all")
grammar.add_rule(Keys())
grammar.add_rule(Letters())
java = AppContext(executable="code") & AppContext(title=".java")
grammar.add_rule(MappingRule("java", {"brew coffee": Text("Java")}, context=java))
grammar.load()
"""
SIGN_OFF = "sign off = Me;"


async def test_rules_run(owner):
    await owner.save("_rules.py", RULES)
    await owner.save("_other.vcl", SIGN_OFF)
    for before, said, after in [
        ("abcd‸", ["hop three"], "a‸bcd"),
        ("abcd‸", ["Hop 3."], "a‸bcd"),
        ("abcd‸", ["hop"], "abc‸d"),
        ("ab cd‸", ["grab word"], "ab ‸cd‸"),
        ("‸", ["shout good day"], "GOOD DAY‸"),
        ("‸", ["draw asterisk three"], "***‸"),
        ("‸", ["year ten sixty six"], "1066%‸"),
        ("‸", ["level eight"], "if a:\n    ( 5‸"),
        ("‸", ["spell out berry apple berry"], "bab‸"),
        ("‸", ["adopt a dog", "feed big dog"], "big dog‸"),
        ("abc‸", ["double hop"], "aMe‸bc"),
        ("‸", ["draw dash two", "scratch that"], "‸"),
    ]:
        owner.open(before)
        assert await owner.say(*said) == after
    assert "Java" not in await owner.say("brew coffee")
    owner.open("‸", "java", "/project/Main.java")
    assert await owner.say("brew coffee") == "Java‸"


async def test_a_rule_that_fails_is_named_and_changes_nothing(owner, monkeypatch):
    monkeypatch.setattr(module, "RUN_SECONDS", 1.5)
    await owner.save("_rules.py", RULES)
    [warning] = owner.commands.problems
    assert (warning.origin.line, warning.is_error) == (22, False)
    for said, cause in [
        ("click it", "Mouse controls the desktop"),
        ("sneak a click", "Mouse controls the desktop"),
        ("blow up", "ZeroDivisionError"),
        ("spin around", "stopped"),
        ("drop dead", "ended"),
    ]:
        failure = await owner.say(said)
        assert "_rules.py" in failure and cause in failure
    assert await owner.say("feed cat") == "cat‸"


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [("\ndef (", 2, "SyntaxError"), ("\n\nimport natlink", 3, "natlink"), ("while True: pass", 1, "stopped")],
)
async def test_a_module_that_cannot_load_leaves_the_others(owner, monkeypatch, source, line, cause):
    if cause == "stopped":
        monkeypatch.setattr(module, "LOAD_SECONDS", 1.0)
    await owner.save("_other.vcl", SIGN_OFF)
    await owner.save("_broken.py", source)
    [problem] = owner.commands.problems
    assert problem.origin == (owner.folder / "_broken.py", line) and cause in problem.message
    assert await owner.say("sign off") == "Me‸"


async def test_says_how_to_install_dragonfly(owner, monkeypatch):
    monkeypatch.setenv("SAYSO_DRAGONFLY_PYTHON", str(owner.folder / "missing"))
    await owner.save("_rules.py", RULES)
    assert "install-dragonfly" in owner.commands.problems[0].message


async def test_a_function_can_be_a_context(owner):
    source = """from dragonfly import *
grammar = Grammar("g", context=FuncContext(lambda title: "main.py" in title))
grammar.add_rule(MappingRule("r", {"sign off": Text("bye")}))
grammar.load()
"""
    await owner.save("_context.py", source)
    assert owner.commands.problems == []
    assert await owner.say("sign off") == "bye‸"
