from dragonfly import Choice, CompoundRule, Grammar, IntegerRef, Key, MappingRule, Text


class Moves(MappingRule):
    mapping = {"nudge left <n>": Key("left:%(n)d")}
    extras = [IntegerRef("n", 1, 10)]


class Order(CompoundRule):
    spec = "order some <fruit>"
    extras = [Choice("fruit", {"apples": 3, "lemons": 5})]

    def _process_recognition(self, node, extras):
        Text(str(extras["fruit"] * 100)).execute()


grammar = Grammar("fruit")
grammar.add_rule(Moves())
grammar.add_rule(Order())
grammar.load()
