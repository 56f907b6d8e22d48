"""Time for each command in files of 2,000 and 20,000 lines, just after an edit, in milliseconds.

python -m tests.benchmarks.commands [--repeats N] [--cpu] [--requests]
"""

import argparse
import gc
import inspect
import random
import time
from statistics import median

from sayso_translators.commands.chain import outcomes
from sayso_translators.commands.step import Step
from sayso_translators.core.document import Edit
from sayso_translators.names.knowledge import Knowledge
from sayso_translators.reading import Situation
from sayso_translators.speech.words import words_of
from sayso_translators.translator import Translator
from tests.marked import document_from

COMMANDS = """go to line nine hundred; down three; end of line; next function; go to function scale; select word;
select second argument; select body; select last function; select lambda; select inside parens; select factor;
find code size times factor; find code launch rocket; find code return; delete line; delete statement; delete function;
delete last parameter; cut two lines; paste; duplicate statement; shift statement down; shift function up; indent block;
comment this line; sort parameters; join lines; surround word with quotes; change condition to true;
change size times factor to size plus one; rename function scale to grow; add argument one; break at function scale;
show symbols; save; go to line nine hundred delete line go to function scale"""
REQUESTS = """take me to the scale function; highlight what we're returning; get rid of the second parameter;
make that false; use size instead of factor; bump the limit to thirty; add a parameter called offset;
wrap this line in a try; pull the return value out into a variable called result; rename this function to grow;
could you move this line up; comment out the return; put a blank line above this; that should be less than or equal;
we don't need the else anymore so take it out; add a comment above this saying check the size;
select the body of the for loop; swap the two arguments; go to the line where we print the usage;
change the message to say not found"""
DICTATION = "total equals size times factor plus one; if size is none then return; for each row in rows"

JAVA_METHOD = """    /** Step {0}. */
    public int step{0}(int count, String name) {{
        int total = count + {0};
        if (total > limit) {{
            log(name, total);
            total = 0;
        }}
        return total;
    }}

"""


def python_text(lines):
    """Real code, with one function for the commands to look for."""
    source = inspect.getsource(argparse)
    text = source * (lines // source.count("\n") + 1)
    text = text[: text.index("\nclass ", len("".join(text.splitlines(True)[: lines - 400])))]
    padding = "limit = 0\n" * max(lines - text.count("\n"), 0)
    return f"{text}\n{padding}\ndef scale(size, factor):\n    return size * factor\n"


def java_text(lines):
    methods = "".join(JAVA_METHOD.format(number) for number in range(lines // 10))
    scale = "    int scale(int size, int factor) {\n        return size * factor;\n    }\n"
    return f"class Demo {{\n    int limit;\n\n{methods}{scale}}}\n"


def timings(document, phrases, run, arguments):
    """A space is typed before each try, so that nothing worked out for the previous text is at hand."""
    clock, chance = time.process_time if arguments.cpu else time.perf_counter, random.Random(0)
    times = {}
    for phrase in phrases.split(";"):
        words, tries = words_of(phrase), []
        for _ in range(arguments.repeats + 1):
            end = document.line_at(document.text.index("return", chance.randrange(len(document.text) * 3 // 4))).end
            document = document.edited([Edit(end, end, " ")]).selecting(end)
            assert document.tree
            start = clock()
            run(words, Situation(document, clipboard="x = 1\n"))
            tries.append(clock() - start)
        times[phrase.strip()] = 1000 * median(tries[1:])
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--requests", action="store_true", help="time requests in everyday words, and not commands")
    arguments = parser.parse_args()
    gc.set_threshold(50_000, 20, 50)  # As the `sayso` command sets it.
    translator = Translator(Knowledge())

    def look_for_commands(words, situation):
        outcomes(words, Step(situation, translator.knowledge))

    columns = {}
    for language, text_of in ("python", python_text), ("java", java_text):
        for lines in 2000, 20000:
            document = document_from(text_of(lines), language)
            times = timings(document, REQUESTS if arguments.requests else COMMANDS, translator.translate, arguments)
            overhead = timings(document, DICTATION, look_for_commands, arguments)
            summary = {"MEDIAN": median(times.values()), "SLOWEST": max(times.values())}
            columns[f"{language} {lines}"] = times | summary | {"ADDED TO DICTATION": max(overhead.values())}
    print(" " * 64 + "".join(f"{name:>14}" for name in columns))
    for phrase in next(iter(columns.values())):
        print(f"{phrase:64}" + "".join(f"{times[phrase]:14.1f}" for times in columns.values()))


if __name__ == "__main__":
    main()
