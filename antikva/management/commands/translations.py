"""Keep one Hungarian catalogue for each app, although the templates lie outside the apps."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation.template import templatize

from normalizer.errors import MESSAGES

KEYWORDS = [
    "gettext_noop",
    "gettext_lazy",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
]
HEADER = r"""msgid ""
msgstr ""
"Language: hu\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


def labels() -> list[str]:
    return [app.label for app in apps.get_app_configs() if app.name.startswith("antikva")]


def catalogue(label: str) -> Path:
    return Path(apps.get_app_config(label).path, "locale/hu/LC_MESSAGES/django.po")


def sources(label: str) -> list[str]:
    """An app's code, and its templates as code. The root app also has the engine's messages."""
    code, templates = Path(apps.get_app_config(label).path), settings.ASSETS / "templates"
    if label == "antikva":
        pages = [*templates.glob("*.html"), *templates.glob("django/**/*.html")]
        found = [f"gettext({message!r})" for message in MESSAGES.values()]
        found += [path.read_text("utf-8") for path in sorted(code.glob("*.py"))]
    else:
        pages = list((templates / label).rglob("*.html"))
        found = [path.read_text("utf-8") for path in sorted(code.rglob("*.py"))]
    return found + [templatize(page.read_text("utf-8")) for page in sorted(pages)]


def extract(label: str, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, source in enumerate(sources(label)):
            files.append(Path(folder, f"{number}.py"))
            files[-1].write_text(source, "utf-8")
        keywords = [f"--keyword={keyword}" for keyword in KEYWORDS]
        options = ["--language=Python", "--from-code=UTF-8", "--no-location", "--force-po"]
        subprocess.run(["xgettext", *options, *keywords, "-o", target, *files], check=True)


class Command(BaseCommand):
    help = "Add new messages to the apps' Hungarian catalogues, and compile them. Needs gettext."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", nargs="*", metavar="APP", help="default: all of them")

    def handle(self, *args: Any, **options: Any) -> None:
        for label in options["labels"] or labels():
            po = catalogue(label)
            if not po.exists():
                po.parent.mkdir(parents=True, exist_ok=True)
                po.write_text(HEADER, "utf-8")
            with tempfile.TemporaryDirectory() as folder:
                found = Path(folder, "found.pot")
                extract(label, found)
                merge = [
                    "msgmerge",
                    "--quiet",
                    "--no-fuzzy-matching",
                    "--force-po",
                    str(po),
                    str(found),
                ]
                merged = subprocess.check_output(merge)
            # The date of extraction would change the file on every run.
            merged = b"".join(x for x in merged.splitlines(True) if b"POT-Creation" not in x)
            tidy = ["msgattrib", "--no-obsolete", "--no-wrap", "--force-po", "-o", str(po)]
            subprocess.run(tidy, input=merged, check=True)
            self.stdout.write(f"{label}: ", ending="")
            self.stdout.flush()
            msgfmt = ["msgfmt", "--check-format", "--statistics"]
            subprocess.run([*msgfmt, "-o", po.with_suffix(".mo"), po], check=True)
