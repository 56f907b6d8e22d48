def toml(*commands):
    return "version = 1\n" + "".join(f"[[command]]\n{command.replace(' ; ', chr(10))}\n" for command in commands)


async def test_a_file_is_reloaded_and_its_commands_outlast_a_slip(owner):
    await owner.save("own.toml", toml("phrase = 'sign off' ; text = 'a'"))
    assert await owner.say("sign off") == "a‸"
    await owner.save("own.toml", toml("phrase = 'sign off' ; text = 'bb'"))
    assert await owner.say("sign off") == "abb‸"
    await owner.save("own.toml", toml("phrase = 'sign off' ; text = 'c"))
    assert await owner.say("sign off") == "abbbb‸"
    assert [problem.origin.line for problem in owner.commands.problems] == [4]
    (owner.folder / "own.toml").unlink()
    await owner.commands.settle()
    assert not owner.commands.problems and "bbbbbb" not in await owner.say("sign off")


async def test_saving_an_include_reloads_its_user(owner):
    await owner.save("_any.vcl", "include part.vch; sign off = name();")
    await owner.save("part.vch", "name() := Me;")
    assert await owner.say("sign off") == "Me‸"


async def test_a_macro_is_one_step_across_actions(owner):
    await owner.save("_any.vcl", "twin word = {Ctrl+Shift+Left} {Ctrl+c} {Ctrl+s} {End} {Ctrl+v} {Left} ! ;")
    owner.open("a = bc‸")
    assert await owner.say("twin word") == "a = bcb!‸c"
    assert await owner.say("scratch that") == "a = bc‸"


async def test_a_command_can_wrap_the_one_that_it_replaces(owner):
    await owner.save("own.toml", toml("phrase = 'go to sleep' ; text = 'bye' ; say = 'go to sleep'"))
    assert await owner.say("go to sleep") == "bye‸"
    assert not owner.dialogue.awake


async def test_commands_that_say_each_other_for_ever_are_stopped(owner):
    await owner.save("_loop.vcl", "ping = a HeardWord(pong); pong = b HeardWord(ping); sign off = Me;")
    failure = await owner.say("ping")
    assert "_loop.vcl" in failure and "for ever" in failure
    assert await owner.say("sign off") == "Me‸"


async def test_a_template_has_slots(owner):
    await owner.save("own.toml", toml("phrase = 'pair up' ; template = '(${1:left}, ${2:right})'"))
    assert await owner.say("pair up", "next slot") == "(left, ‸right‸)"


async def test_vocabulary_is_dictated_by_its_spoken_forms(owner):
    await owner.save("own.toml", "version = 1\n[vocabulary]\nkubectl = ['cube control', 'cube cuddle']")
    assert (await owner.say("tool equals cube cuddle")).startswith("tool = kubectl‸")


async def test_the_commands_of_a_workspace_need_trust_and_then_come_first(owner):
    await owner.save("own.toml", toml("phrase = 'sign off' ; text = 'mine '"))
    root = owner.folder / "project"
    (root / ".sayso/commands").mkdir(parents=True)
    (root / ".sayso/commands/team.toml").write_text(toml("phrase = 'sign off' ; text = 'ours '"))
    for trusted in (False, True, False):
        owner.commands.set_workspace([str(root)], trusted)
        text = await owner.say("sign off")
    assert text == "mine ours mine ‸"


async def test_a_command_repeats_and_chains(owner):
    await owner.save("own.toml", toml("phrase = 'jot <text>' ; text = '<text>,'", "phrase = 'tick' ; say = 'jot x'"))
    assert await owner.say("jot now and then more", "tick", "again") == "now and then more,x,x,‸"
    owner.open("‸")
    assert await owner.say("jot b", "again two times", "tick then go to start of line") == "‸b,b,b,x,"


async def test_a_vocola_file_for_another_program_says_so(owner):
    await owner.save("mine.vcl", "sign off = Me;")
    [warning] = owner.commands.problems
    assert "_mine.vcl" in warning.message and not warning.is_error
