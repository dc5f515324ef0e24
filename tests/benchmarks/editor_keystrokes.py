"""A simulated editor presses real keys in Chromium until each dev print's words match the gold.

It reads line by line, never errs, and ignores capitals and punctuation, as the scorer does. It
confirms only what is in view, and uses no completion, concordance or threshold.
Typing the text costs a key a letter and a space.
"""

import runpy
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

import pytest

from antikva.exchange import exports
from antikva.proofreading import units
from antikva.texts import uploads
from normalizer.letters import bare, key
from normalizer.tokens import Kind, line_breaks
from tests.building import wait_for_jobs

PRINTS = ["pesti-1536", "sylvester-1541", "heltai-1565", "karoli-1590", "kaldi-1626"]

# The words of the line that holds a token, and where the cursor is among the screen's words.
LOOK = """async (id) => {
  const modules = ["editor/sheet", "editor/cursor", "editor/sync", "outbox"];
  const [sheet, cursor, sync, outbox] =
    await Promise.all(modules.map((name) => import(`/static/js/${name}.js`)));
  while (sync.turning || outbox.waiting.length) await new Promise((go) => setTimeout(go, 2));
  const words = sheet.words();
  const piece = sheet.pieceAt(id);
  if (!sheet.pieces().includes(piece)) return { away: id < sheet.read(words[0]).ids[0] ? -1 : 1 };
  const paragraph = cursor.restOfParagraph().flatMap((line) => sheet.words(line)).map(sheet.read);
  const line = sheet.words(sheet.lineOf(piece)).map((word) => {
    const unit = sheet.read(word);
    return { ...unit, offers: unit.candidates.map((c) => [c[0], sheet.extent(unit, c)]) };
  });
  const first = words.indexOf(sheet.pieceAt(line[0].ids[0]));
  return { line, paragraph, cursor: words.indexOf(cursor.piece()) - first };
}"""


class Target(NamedTuple):
    ids: list[int]
    form: str


def align(tokens, gold):
    """Share gold words out among tokens, keeping as many letters as can be."""

    @cache
    def best(i, j):
        if i == len(tokens):
            return (0 if j == len(gold) else -1e9), []
        options = []
        for stop in range(i + 1, min(i + 4, len(tokens)) + 1):
            if tokens[stop - 1].position - tokens[i].position != stop - 1 - i:
                break
            printed = bare(key("".join(token.transcription for token in tokens[i:stop])))
            for n in range(len(gold) - j + 1) if stop == i + 1 else range(1, 2)[: len(gold) - j]:
                if n > 3 and (stop < len(tokens) or j + n < len(gold)):
                    continue
                matcher = SequenceMatcher(None, printed, bare("".join(gold[j : j + n])))
                score, rest = best(stop, j + n)
                score += sum(block.size for block in matcher.get_matching_blocks()) + 0.1 * bool(n)
                target = Target([token.id for token in tokens[i:stop]], " ".join(gold[j : j + n]))
                options.append((score, [target, *rest]))
        return max(options, key=lambda option: option[0])

    return best(0, 0)[1]


def targets(text, gold_verses, words):
    """What each run of tokens should read. It is only the simulation's knowledge of the gold."""
    verses = [[]]
    for unit in units.load(text.pk, range(text.token_count), ranked=False):
        if line_breaks(unit.tokens[0].before) > 1:
            verses.append([])
        if unit.is_word or words(unit.form):
            verses[-1].append(unit)
    for verse, gold in zip(verses, map(words, gold_verses), strict=True):
        edits = SequenceMatcher(None, [" ".join(words(unit.form)) for unit in verse], gold, False)
        blocks = []
        for kind, a, b, c, d in edits.get_opcodes():
            if kind == "equal":
                blocks += [
                    [[unit], [word], True] for unit, word in zip(verse[a:b], gold[c:d], strict=True)
                ]
            elif blocks and (a == b or not blocks[-1][0]):
                blocks[-1] = [blocks[-1][0] + verse[a:b], blocks[-1][1] + gold[c:d], False]
            else:
                blocks.append([verse[a:b], gold[c:d], False])
        if not blocks[0][0]:
            blocks[:2] = [[blocks[1][0], blocks[0][1] + blocks[1][1], False]]
        for held, wanted, right in blocks:
            tokens = [t for unit in held for t in unit.tokens if t.kind != Kind.PUNCTUATION]
            yield from (
                [Target([t.id for t in tokens], wanted[0])] if right else align(tokens, wanted)
            )


def shared_start(a, b):
    return next((n for n in range(len(a)) if a[n] != b[n : n + 1]), len(a))


def typing(form, wanted):
    """The fewest keys that turn one form into the other in the field."""
    form = form.lower()
    head = shared_start(form, wanted)
    tail = shared_start(form[head:][::-1], wanted[head:][::-1])
    old, new = len(form) - head - tail, list(wanted[head : len(wanted) - tail])
    ways = [
        ["r", *wanted],
        ["e", *["ArrowLeft"] * tail, *["Backspace"] * old, *new],
        ["e", "Home", *["ArrowRight"] * head, *["Delete"] * old, *new],
    ]
    return [*min(ways, key=len), "Enter"] if wanted else ["x"]


def moves(line, cursor, goal):
    """The fewest keys that bring the cursor to the line's word number `goal`."""

    def arrows(origin):
        return ["ArrowRight" if goal > origin else "ArrowLeft"] * abs(goal - origin)

    ways = [arrows(cursor)]
    if 0 <= cursor < len(line):
        ways += [["Home", *arrows(0)], ["End", *arrows(len(line) - 1)]]
        ahead = [n for n in range(cursor + 1, len(line)) if line[n]["state"] == "doubtful"]
        ways += [["n"] * presses + arrows(n) for presses, n in enumerate(ahead, 1)]
    return min(ways, key=len)


def fix(unit, target, reads):
    for number, (form, ids) in enumerate(unit["offers"], 1):
        if ids and target.ids[0] in ids and reads(ids, form):
            return [str(number)]
    if not set(unit["ids"]) <= set(target.ids):
        return ["s"]
    return ["j"] if unit["ids"] != target.ids else typing(unit["form"], target.form)


def proofread(page, wanted, words):
    by_token = {token: n for n, target in enumerate(wanted) for token in target.ids}
    pressed = Counter()

    def reads(ids, form):
        own = [wanted[n] for n in sorted({by_token[token] for token in ids if token in by_token})]
        covered = [token for target in own for token in target.ids]
        return covered == ids and words(form) == [w for target in own for w in target.form.split()]

    def press(purpose, keys):
        pressed[purpose] += len(keys)
        for name in keys:
            page.keyboard.type(name) if len(name) == 1 else page.keyboard.press(name)

    done = tries = 0
    while done < len(wanted):
        tries += 1
        assert tries < 60, f"stuck at {wanted[done]}"
        seen = page.evaluate(LOOK, wanted[done].ids[0])
        if "away" in seen:
            press("moving", ["ArrowLeft" if seen["away"] < 0 else "PageDown"])
            continue
        line, cursor = seen["line"], seen["cursor"]
        wrong = [n for n, unit in enumerate(line) if not reads(unit["ids"], unit["form"])]
        if wrong and (way := moves(line, cursor, wrong[0])):
            press("moving", way)
        elif wrong:
            unit = line[wrong[0]]
            press("correcting", fix(unit, wanted[by_token[unit["ids"][0]]], reads))
        elif all(unit["state"] in ("confirmed", "overridden") for unit in line):
            done, tries = max(done, by_token[line[-1]["ids"][-1]]) + 1, 0
        elif 0 <= cursor < len(line):
            all_right = all(reads(unit["ids"], unit["form"]) for unit in seen["paragraph"])
            press("confirming", ["." if all_right else "Enter"])
            if all_right:
                done, tries = by_token[seen["paragraph"][-1]["ids"][-1]] + 1, 0
        else:
            press("moving", moves(line, cursor, 0 if cursor < 0 else len(line) - 1))
    return pressed


@pytest.mark.parametrize("name", PRINTS)
def test_keystrokes(name, open_editor, admin, project, shared, report):
    scorer = runpy.run_path(shared / "tools/score.py")
    words, gold = scorer["words"], scorer["last_column"](shared / f"data/prints/dev/{name}.tsv")
    source = (shared / f"data/prints/dev-pages/{name}.txt").read_text("utf-8")
    text = uploads.add_text(project, source.encode(), by=admin, title=name)
    wait_for_jobs(600)
    text.refresh_from_db()

    def error_rate():
        return scorer["word_error_rate"](
            gold, scorer["paragraphs"](source, exports.write(text, "text").decode())
        )

    before, ed = error_rate(), open_editor(text)
    pressed = proofread(ed.page, list(targets(text, gold, words)), words)
    ed.saved()
    typed = sum(len(word) + 1 for verse in gold for word in words(verse))
    report(
        f"{name}: errors {before:.1f}% to {error_rate():.2f}%; {pressed.total()} keys"
        f" {dict(pressed)} against {typed} typed: {100 - 100 * pressed.total() / typed:.1f}% fewer"
    )
    assert error_rate() == 0
