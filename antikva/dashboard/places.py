from collections.abc import Sequence
from itertools import groupby

from antikva.dashboard.models import Correction
from antikva.proofreading import concordance
from antikva.texts.models import Token


def in_context(corrections: Sequence[Correction]) -> list[tuple[concordance.Hit, str]]:
    """Each corrected unit among its neighbours, with what the model had proposed."""
    proposed = {each.token_id: each.proposed for each in corrections}
    tokens = Token.objects.filter(pk__in=proposed).select_related("text")
    return [
        (hit, proposed.get(hit.unit.tokens[0].id, ""))
        for text, own in groupby(tokens.order_by("text", "position"), lambda token: token.text)
        for hit in concordance.hits_at(text, [token.position for token in own])
    ]
