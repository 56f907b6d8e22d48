<side> := (back = Left | ahead = Right);
hop <side> [1..20] = {Ctrl+ $1 _ When($2, $2, 1) };
pair(a, b) := $a $b {Left};
empty (list = pair("[", "]") | call = pair("(", ")")) = $1;
ruler 1..9 = Repeat(Eval($1 * 2), "-");

.py | .pyi:
remark <_anything> = {End} "  # $1";
