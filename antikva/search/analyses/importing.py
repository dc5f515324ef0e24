"""Attaching a file's analyses to the normalized words of a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from antikva import bulk
from antikva.exchange import exports
from antikva.projects.models import Project
from antikva.search.analyses.files import Word
from antikva.search.models import Analysis
from antikva.search.words import words_of
from antikva.texts.models import Text, Token
from normalizer.formats.sentences import sentences

COLUMNS = ["text_id", "token_id", "part", "word", "lemma", "pos", "tag", "features"]
TOKENS_PER_TRANSACTION = 1000


def text_named_by(project: Project, words: Sequence[Word]) -> Text:
    ids = [word.token_id for word in words[:200] if word.token_id]
    tokens = Token.objects.filter(pk__in=ids, text__in=project.texts.visible())
    for pk, _times in Counter(tokens.values_list("text", flat=True)).most_common(1):
        return Text.objects.get(pk=pk)
    raise ValidationError(_("The file does not say which text it is of. Choose the text."))


def attach(text: Text, words: Sequence[Word], changed_since: bool = False) -> int:
    """Returns the number of words analysed. Raises ValidationError before it stores anything.

    The file must have the text's words in order, unless they have `changed_since` it was exported.
    """
    try:
        document, units = exports.edition(text, with_editors=False)
    except exports.NotReady as error:
        raise ValidationError(_("This text is still being normalized.")) from error
    ids = document.token_ids()
    current = [(w.form, w.entry.start) for each in sentences(document, units) for w in each]
    positions = {pk: position for position, pk in enumerate(ids)}
    starts: Sequence[int | None] = [start for _form, start in current]
    if difference := _first_difference(text, current, words):
        starts = [positions.get(word.token_id or 0) for word in words]
        # A corrected transcription may have lost a few of its tokens.
        can_be_placed = starts.count(None) < len(starts) / 10
        if not (changed_since and can_be_placed):
            advice = _("If words were changed after the export, import it with that box ticked.")
            raise ValidationError(f"{difference} {advice}" if can_be_placed else difference)
    batches: dict[int, list[tuple[object, ...]]] = {}
    for start, *analysis in _analyses(starts, words):
        row = text.pk, ids[start], *analysis
        batches.setdefault(start - start % TOKENS_PER_TRANSACTION, []).append(row)
    for start in range(0, len(ids), TOKENS_PER_TRANSACTION):
        span = start, start + TOKENS_PER_TRANSACTION - 1
        with Text.writing(text.pk) as locked:
            if locked.rebuilt != text.rebuilt:
                raise ValidationError(_("This text is still being normalized."))
            Analysis.objects.filter(token__in=text.tokens.filter(position__range=span)).delete()
            bulk.insert(Analysis, COLUMNS, batches.get(start, []))
            # That is how searches and open editors learn of it.
            text.readings.filter(start__range=span).update(revision=locked.revision)
    return sum(map(len, batches.values()))


def _first_difference(text: Text, current: Sequence[tuple[str, int]], words: Sequence[Word]) -> str:
    for own, word in zip_longest(current, words):
        if own and word and own[0] == word.form:
            continue
        said: dict[str, object] = {"title": text.title}
        if word:
            said |= {"line": word.line, "theirs": word.form[:60]}
        if not own:
            return _("Line %(line)s has “%(theirs)s”, but “%(title)s” has ended by then.") % said
        token = text.tokens.get(position=own[1])
        line = _("line %(number)s") % {"number": token.line}
        said |= {"ours": own[0], "place": f"{token.page}:{token.page_line}" if token.page else line}
        if not word:
            return _("The file ends, but “%(title)s” goes on with “%(ours)s” (%(place)s).") % said
        return (
            _("Line %(line)s has “%(theirs)s” where “%(title)s” has “%(ours)s” (%(place)s).") % said
        )
    return ""


def _analyses(starts: Sequence[int | None], words: Sequence[Word]) -> Iterator[tuple]:
    """Punctuation is not searched, and gets none."""
    parts: Counter[int] = Counter()
    for start, word in zip(starts, words, strict=True):
        if start is None:
            continue
        for searched in words_of(word.form):
            if any(word.said):
                yield start, parts[start], searched, *word.said
            parts[start] += 1
