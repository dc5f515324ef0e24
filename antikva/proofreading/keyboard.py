"""The editor's keys. The page, its help and its script all take them from here.

A key is named by the character that it types, so it is the same on any layout. None needs AltGr
or is a dead key on a Hungarian keyboard, and none is one of the browser's.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Key(NamedTuple):
    command: str
    key: str
    label: StrOrPromise
    shown: StrOrPromise = ""


MOVING = [
    Key("next", "ArrowRight", _("Next word"), "→"),
    Key("previous", "ArrowLeft", _("Previous word"), "←"),
    Key("down", "ArrowDown", _("Next line"), "↓"),
    Key("up", "ArrowUp", _("Previous line"), "↑"),
    Key("home", "Home", _("First word of the line")),
    Key("end", "End", _("Last word of the line")),
    Key("nextDoubtful", "n", _("Next doubtful")),
    Key("previousDoubtful", "Shift+n", _("Previous doubtful")),
    Key("selectNext", "Shift+ArrowRight", _("Select forwards"), "Shift+→"),
    Key("selectPrevious", "Shift+ArrowLeft", _("Select backwards"), "Shift+←"),
    Key("selectDown", "Shift+ArrowDown", _("Select to the next line"), "Shift+↓"),
    Key("nextScreen", "PageDown", _("Next screen")),
    Key("previousScreen", "PageUp", _("Previous screen")),
    Key("goTo", "g", _("Go to a page or line")),
    Key("find", "f", _("Find a word")),
]
CONFIRMING = [
    Key("confirm", " ", _("Confirm"), _("Space")),
    Key("confirmLine", "Enter", _("Confirm the line")),
    Key("edit", "e", _("Edit the form")),
    Key("occurrences", "a", _("All occurrences")),
]
CHANGING = [
    Key("confirmParagraph", ".", _("Confirm to the paragraph’s end")),
    Key("retype", "r", _("Type a new form")),
    Key("join", "j", _("Join with the next")),
    Key("split", "s", _("Split")),
    Key("capital", "c", _("Capital or not")),
    Key("punctuation", "p", _("Punctuation")),
    Key("drop", "x", _("Drop the word")),
    Key("supply", "i", _("Supply a word")),
    Key("reopen", "o", _("Make undecided")),
    Key("correct", "t", _("Correct the transcription")),
    Key("comment", "k", _("Comment")),
    Key("resolve", "Shift+k", _("Resolve")),
]
MARKING = [
    Key("uncertain", "u", _("Uncertain")),
    Key("emended", "m", _("Emended")),
    Key("expanded", "b", _("Abbreviation")),
    Key("name", "v", _("Proper name")),
    Key("foreign", "l", _("Foreign")),
]
UNDOING = [Key("undo", "z", _("Undo")), Key("redo", "y", _("Redo"))]
TOOLS = [
    Key("work", "w", _("Work list")),
    Key("threshold", "h", _("Accept by threshold")),
    Key("consistency", "d", _("Consistency")),
    Key("help", "?", _("Keys")),
]

GROUPS = [
    (_("Moving"), MOVING),
    (_("Deciding"), CONFIRMING + CHANGING),
    (_("Marking"), MARKING),
    (_("Tools"), UNDOING + TOOLS),
]
COMMANDS = {key.key: key.command for _title, keys in GROUPS for key in keys} | {
    "Ctrl+z": "undo",
    "Ctrl+y": "redo",
    "Ctrl+Shift+z": "redo",
    "Delete": "drop",
    "F2": "edit",
}

LETTERS = ["ſ", "ʒ", "ꝛ", "⁊", "ę", "ÿ", "æ", "œ", "ß", "ċ", "ʼ", "¬"]
COMBINING_MARKS = list("\u0364\u0304\u0303\u0301\u0300\u0302\u0307\u0308\u0317\u0328")
