"""Programmers' customary short forms. Others are recognised by their letters, at a higher cost."""

_CUSTOMARY = """
absolute:abs address:addr allocate:alloc application:app argument:arg arguments:args array:arr attribute:attr
attributes:attrs authentication:auth average:avg background:bg binary:bin boolean:bool buffer:buf button:btn
calculate:calc callback:cb certificate:cert character:char,ch characters:chars class:cls column:col columns:cols
command:cmd commands:cmds compare:cmp configuration:config,cfg,conf config:cfg connection:conn constant:const
context:ctx count:cnt current:cur,curr database:db default:def definition:def delete:del description:desc
destination:dest,dst dialog:dlg dictionary:dict difference:diff directory:dir directories:dirs document:doc
element:elem,el encoding:enc environment:env equal:eq equals:eq error:err event:evt exception:exc,ex execute:exec
expression:expr extension:ext foreground:fg format:fmt function:func,fn header:hdr identifier:id image:img
implementation:impl index:idx information:info initialize:init initialise:init integer:int interpreter:interp
iterator:iter,it keyword:kw language:lang length:len line:ln library:lib manager:mgr maximum:max memory:mem message:msg
messages:msgs minimum:min module:mod number:num object:obj okay:ok operation:op operator:op option:opt options:opts
original:orig package:pkg parameter:param parameters:params password:pwd,passwd pointer:ptr position:pos
preferences:prefs previous:prev process:proc program:prog properties:props property:prop reference:ref
representation:repr request:req response:resp,res result:res return:ret sequence:seq socket:sock source:src
specification:spec standard:std statement:stmt string:str synchronize:sync system:sys temporary:tmp,temp
temp:tmp text:txt utilities:utils utility:util value:val values:vals variable:var variables:vars version:ver
window:win pie:py make:mk remove:rm error:errno
"""

RESPELLINGS = {"stir": "str", "jason": "json", "quargs": "kwargs", "sequel": "sql"}
"""How recognisers write some short forms that are said as words."""

SHORT_FORMS: dict[str, tuple[str, ...]] = {word: (short,) for word, short in RESPELLINGS.items()}
_LONG_FORMS: dict[str, tuple[str, ...]] = {}
for _entry in _CUSTOMARY.split():
    _word, _shorts = _entry.split(":")
    for _short in _shorts.split(","):
        SHORT_FORMS[_word] = (*SHORT_FORMS.get(_word, ()), _short)
        _LONG_FORMS[_short] = (*_LONG_FORMS.get(_short, ()), _word)


def expansions(short: str) -> tuple[str, ...]:
    return _LONG_FORMS.get(short, ())
