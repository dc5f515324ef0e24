"""Texts as they now read, in any format, by the writers that the command line uses."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from antikva import bulk
from antikva.downloads import file_name
from antikva.exchange import stored
from antikva.exchange.models import Export
from antikva.jobs import queue
from antikva.jobs.models import Kind, Priority
from antikva.projects.models import User
from antikva.proofreading import units as proofreading
from antikva.texts import tokens
from antikva.texts.details import details_of
from antikva.texts.models import CHECKED, State, Text
from normalizer.formats import archives, files, signatures
from normalizer.formats import document as written
from normalizer.units import Candidate, Unit

# So many tokens are written in well under a second, while the browser waits.
AT_ONCE = 30_000
CANDIDATES = 5

_STATES = {state.value: written.State[state.name] for state in State if state}
_ACTION = "token__current__decision__action"


class NotReady(Exception):
    """A corrected transcription has just replaced the text's own."""


def edition(text: Text, with_editors: bool = True) -> tuple[written.Document, list[Unit]]:
    """The text with its decisions, and its units with their current forms."""
    document = tokens.document(text)
    columns = ["start", "stop", "form", "p", "is_word", "state", "marks"]
    columns += [f"{_ACTION}__author", f"{_ACTION}__attribution__editor"] if with_editors else []
    names = {user.pk: str(user) for user in User.objects.all()}
    units, decisions = [], []
    rows = text.readings.order_by("start").values_list(*columns)
    for start, stop, form, p, is_word, state, marks, *who in rows.iterator(10_000):
        units.append(Unit(start, stop, (Candidate(form, p, start, stop),), is_word))
        if state:
            editor = (names[who[0]] if state in CHECKED else who[1] or "") if who else ""
            decisions.append(written.Decision(start, stop, form, _STATES[state], marks, editor))
    now = Text.objects.get(pk=text.pk)
    if not (text.is_ready and now.is_ready and now.rebuilt == text.rebuilt):
        raise NotReady
    return replace(document, decisions=decisions, details=details_of(text)), units


def write(text: Text, format: str, halfway: Callable[[], None] = lambda: None) -> bytes:
    document, units = edition(text, with_editors=format not in ("text", "paragraphs", "docx"))
    halfway()
    if format == "tei":
        document = replace(tokens.with_layout(text, document), markup=_markup(text))
    elif format == "jsonl":
        units = list(_with_candidates(text, document, units))
    return files.write(format, document, units)


def _markup(text: Text) -> bytes:
    """The TEI file that the text was read from, if it was."""
    file = text.files.defer("data").order_by("pk").last()
    if file is None or file.format != "tei":
        return b""
    data = bytes(file.data)
    return files.read(data).markup if data.startswith(signatures.ZIP) else data


def _with_candidates(text: Text, document: written.Document, units: list[Unit]) -> Iterator[Unit]:
    decided = {decision.start for decision in document.decisions}
    for batch in bulk.batches(units, 5000):
        derived = proofreading.load(text.pk, range(batch[0].start, batch[-1].stop))
        ranked = {(u.start, u.stop): u.candidates for u in derived if u.start not in decided}
        for unit in batch:
            listed = ranked.get(unit[:2])
            yield Unit(*unit[:2], tuple(listed[:CANDIDATES]), unit.is_word) if listed else unit


def name_of(texts: Sequence[Text], format: str) -> tuple[str, str]:
    """The title and the extension of the file to save."""
    if len(texts) == 1:
        return texts[0].title, files.FORMATS[format].suffix[1:]
    return f"{texts[0].project.name}-{format}", "zip"


def pack(texts: Sequence[Text], format: str, report: Callable[[int], object] = int) -> bytes:
    """One text's file, or a ZIP with a file for each. It reports two steps for each token."""
    done, seen = 0, Counter[str]()

    def member(text: Text) -> tuple[str, bytes]:
        nonlocal done
        data = write(text, format, lambda: report(done + text.token_count))  # type: ignore[arg-type]
        report(done := done + 2 * text.token_count)
        stem = file_name(text.title)
        while seen[stem]:
            stem += f"-{text.pk}"
        seen[stem] += 1
        return stem + files.FORMATS[format].suffix, data

    return member(texts[0])[1] if len(texts) == 1 else archives.pack(map(member, texts))


@transaction.atomic
def request(texts: Sequence[Text], format: str, *, by: User) -> Export:
    title, extension = name_of(texts, format)
    export = texts[0].project.exports.create(
        by=by,
        name=f"{file_name(title)}.{extension}",
        format=format,
        texts=[text.pk for text in texts],
        total=2 * sum(text.token_count for text in texts),
    )
    _enqueue(export)
    return export


def _enqueue(export: Export, seconds: int = 0) -> None:
    delay = timedelta(seconds=seconds)
    job = queue.enqueue(
        Kind.EXPORT, export.project_id, priority=Priority.NEW_TEXT, delay=delay, export=export.pk
    )
    export.report(job=job)


def build(export: Export) -> None:
    texts = list(Text.objects.filter(pk__in=export.texts).order_by("pk"))
    try:
        data = pack(texts, export.format, lambda done: export.report(done=done))
    except NotReady:
        return _enqueue(export, seconds=5)
    export.report(file=stored.save(export.project_id, export.name, data))
