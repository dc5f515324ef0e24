"""What the URL walk is made of. Each app lists its URLs in a file `urls_APP.py` beside this one."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any


class Who(IntEnum):
    """The least that someone must be. Members compare as their roles do."""

    ANYONE = -1
    LOGGED_IN = 0
    READER = 1
    EDITOR = 2
    REVIEWER = 3
    ADMIN = 4
    OWNER = 5


@dataclass
class Visit:
    """One request. It must succeed for `who` and above, and be refused for everyone else."""

    name: str
    who: Who
    args: list = field(default_factory=list)
    query: dict = field(default_factory=dict)
    # Form fields or a JSON body. They make it a POST.
    post: Any = None
    htmx: bool = False
