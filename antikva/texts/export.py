from antikva.texts import tokens
from antikva.texts.models import Text
from normalizer.formats import plain
from normalizer.units import Candidate, Unit


def normalized_text(text: Text) -> str:
    """The decided forms and, where there is none, the best candidates."""
    rows = text.readings.order_by("start").values_list("start", "stop", "form", "p", "is_word")
    units = [
        Unit(start, stop, (Candidate(form, p, start, stop),), is_word)
        for start, stop, form, p, is_word in rows
    ]
    return plain.write(tokens.document(text), units)
