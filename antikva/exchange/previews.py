"""Reading an upload before anything is imported, to show how it was understood."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import PurePath
from typing import Any

from django.utils.text import Truncator

from antikva.exchange import comparison, stored
from antikva.exchange.models import StoredFile, Upload
from antikva.texts import uploads
from antikva.texts.models import SourceFile
from normalizer.errors import InputError
from normalizer.formats import archives, bundles, files, markup
from normalizer.formats.document import Details, Document
from normalizer.formats.entries import original_of
from normalizer.tokens import Kind

OPENING_LINES, OPENING_LETTERS, EXAMPLES, MOST_ASIDES = 40, 2500, 8, 500


def prepare(upload: Upload) -> None:
    try:
        source, images, document = _read(upload)
    except InputError as error:
        return upload.note(error)
    preview = _describe(document, _details(upload, document)) | {"images": images}
    if upload.text:
        compared = comparison.compare(upload.text, document.tokens)
        preview["correction"] = comparison.summary(upload.text, compared)
    if source is not None:
        file = stored.save(upload.project_id, upload.name, source)
        StoredFile.objects.filter(pk=file.pk).update(upload=upload, kind=StoredFile.Kind.SOURCE)
    upload.report(preview=preview)


def _read(upload: Upload) -> tuple[bytes | None, int, Document]:
    """The transcription if it had to be packed anew, the number of images, and the document."""
    sent = list(upload.files.exclude(kind=StoredFile.Kind.SOURCE).order_by("pk"))
    texts = [file for file in sent if file.kind != StoredFile.Kind.IMAGE]
    images = len(sent) - len(texts)
    if not texts:
        raise InputError("image_alone")
    if len(texts) > 1:
        source, document = _read_loose(upload, texts)
        return source, images, document
    content = stored.open(texts[0])
    if texts[0].kind == StoredFile.Kind.ARCHIVE:
        archive = archives.Archive(content)
        if files.is_bundle(archive) and (inside := bundles.images(archive)):
            if not (names := bundles.texts(archive)):
                raise InputError("image_alone")
            source = archives.pack((name, archive.read(name)) for name in _counted(upload, names))
            return source, images + len(inside), files.read(source)
    return None, images, files.read(content, upload.name)


def _read_loose(upload: Upload, pages: Sequence[StoredFile]) -> tuple[bytes, Document]:
    """A damaged page is named in the preview, and does not stop the rest."""

    def sound() -> Iterator[tuple[str, bytes]]:
        seen: Counter[str] = Counter()
        for page in _counted(upload, pages):
            try:
                markup.parse(data := stored.open(page).read())
            except InputError as error:
                upload.note(error.in_file(page.name))
            else:
                yield "~" * seen[page.name] + page.name, data
                seen[page.name] += 1

    if sum(page.size for page in pages) > bundles.MAX_XML_MEGABYTES * 2**20:
        raise InputError("too_large", megabytes=bundles.MAX_XML_MEGABYTES)
    source = archives.pack(sound())
    return source, files.read(source)


def _counted(upload: Upload, steps: Sequence[Any]) -> Iterator[Any]:
    for done, step in enumerate(steps):
        if done % 100 == 99:
            upload.report(done=done, total=len(steps))
        yield step


def _details(upload: Upload, document: Document) -> Details:
    """What was typed comes first, then what the file says, then its name."""
    details = replace(document.details, **{k: v for k, v in upload.typed.items() if v})
    opening = Truncator(" ".join(document.text[:200].split())).chars(40)
    return replace(details, title=(details.title or PurePath(upload.name).stem or opening)[:300])


def _describe(document: Document, details: Details) -> dict[str, Any]:
    tokens = document.tokens
    kinds = Counter(token.kind for token in tokens)
    lines = document.text.strip()[:OPENING_LETTERS].splitlines()[:OPENING_LINES]
    return {
        "format": document.format,
        "details": asdict(details),
        "fingerprint": uploads.fingerprint(tokens),
        "words": kinds[Kind.WORD],
        "lines": len({token.line for token in tokens if token.kind is not Kind.PAGE_MARK}),
        "pages": kinds[Kind.PAGE_MARK],
        "opening": "\n".join(lines),
        "decisions": len(document.decisions),
        "forms": [
            (original_of(tokens[start:stop])[:80], form[:80])
            for start, stop, form, *_ in document.decisions[:EXAMPLES]
        ],
        "asides": len(document.asides),
        "apart": list(dict.fromkeys(aside.text[:80] for aside in document.asides))[:MOST_ASIDES],
    }


def source(upload: Upload) -> SourceFile:
    """What is kept as the text's file: the upload itself, but for its images."""
    sent = upload.files.exclude(kind=StoredFile.Kind.IMAGE)
    packed = sent.filter(kind=StoredFile.Kind.SOURCE).last()
    data = stored.open(packed or sent.get()).read()
    found = {name: upload.preview[name] for name in ("format", "fingerprint")}
    return SourceFile(name=upload.name, data=data, uploaded_by=upload.by, **found)


def warnings(pending: Sequence[Upload]) -> Iterator[dict[str, Any]]:
    """For each upload, a text or an earlier upload with the same words, or with the same name."""
    earlier: dict[str, Upload] = {}
    for upload in pending:
        if not upload.preview or upload.text_id:
            yield {}
            continue
        fingerprint = upload.preview["fingerprint"]
        known = SourceFile.objects.filter(text__project=upload.project_id, text__deleted_at=None)
        known = known.select_related("text").defer("data")
        same = known.filter(fingerprint=fingerprint).first()
        named = known.exclude(name="").filter(name=upload.name, text__token_count__gt=0).first()
        yield {
            "same_text": same and same.text,
            "same_upload": earlier.get(fingerprint),
            "namesake": named and named.text,
        }
        earlier.setdefault(fingerprint, upload)
