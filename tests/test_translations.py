import shutil

import polib
import pytest

from antikva.management.commands import translations


@pytest.mark.parametrize("label", translations.labels())
def test_every_message_is_translated_and_compiled(label, tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("gettext is not installed")
    translations.extract(label, tmp_path / "found.pot")
    catalogue = translations.catalogue(label)
    written, compiled = (
        {(e.msgctxt, e.msgid): e.msgstr or dict(e.msgstr_plural) for e in entries}
        for entries in (
            polib.pofile(catalogue).translated_entries(),
            polib.mofile(catalogue.with_suffix(".mo")),
        )
    )
    assert {(e.msgctxt, e.msgid) for e in polib.pofile(tmp_path / "found.pot")} == written.keys()
    assert compiled == written
