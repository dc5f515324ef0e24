import uuid

import msgspec

from antikva.proofreading.commands import Decide
from tests.access.walk import Visit, Who
from tests.building import choice

FRAGMENTS = "editor changes details occurrences work consistency find threshold sample"


def visits(world):
    text = [world.text.pk]
    query = {"token": world.token.pk, "screen": 1, "word": "fwl", "scope": "project"}
    command = msgspec.json.encode(Decide(uuid.uuid4(), [choice(world.text, 3, "föl")]))
    return [
        Visit("proofreading:editor", Who.READER, text),
        *(
            Visit(f"proofreading:{n}", Who.READER, text, query, htmx=True)
            for n in FRAGMENTS.split()
        ),
        Visit("proofreading:bookmark", Who.READER, text, post={"token": world.token.pk}),
        Visit("proofreading:act", Who.EDITOR, text, post=command),
    ]
