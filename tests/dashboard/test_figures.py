"""The dashboard's figures, read from its CSV files, against decisions whose totals are known."""

from datetime import timedelta

import pytest
from django.utils import timezone

from antikva.dashboard import summaries
from antikva.jobs import sweeper
from antikva.projects.models import Role
from antikva.proofreading.commands import Accept, Seen
from antikva.proofreading.models import Action
from antikva.texts.models import Text
from antikva.texts.uploads import find_printer
from normalizer.formats import sheets
from tests.building import decide, perform, person, propose, run_jobs, undo

FIRST = "{es>és .9} {fwl>föl .6|fül .3} {vr>ur .7} {ky>ki .8} {az>az .7} , vala ott {my>mi .5}"


def days_ago(days):
    return (timezone.localdate() - timedelta(days)).isoformat()


@pytest.fixture
def reviewer(project):
    return person("cili", project, Role.REVIEWER)


@pytest.fixture
def texts(proposed, project, editor, reviewer):
    first = proposed(FIRST, title="Első")
    first.print.printer = find_printer(project, "Heltai")
    first.print.save()
    decide(first, editor, 0, "és")
    decide(first, editor, 1, "fül")
    decide(first, editor, 2, "úr")
    decide(first, editor, 3, "ki", method="line")
    decide(first, editor, 5, ",", method="line")
    undo(first, editor, decide(first, editor, 4, "a"))
    Action.objects.update(created_at=timezone.now() - timedelta(3))
    decide(first, reviewer, 3, "ky")
    perform(first, reviewer, Accept, threshold=0.99, revision=first.revision)

    second = proposed("{Fwl>Föl .6|Fül .3} {es>és .9} {es>és .9} {ew>ő .5}", title="=Második")
    decide(second, reviewer, 0, "Fül", seen=Seen("Föl", 2, 1))
    decide(second, reviewer, 1, "és", seen=Seen("és", 1, 1))
    decide(second, reviewer, 2, "és", method="occurrences")
    return first, second


@pytest.fixture
def url(project):
    return f"/projects/{project.pk}/dashboard/"


@pytest.fixture
def figures(admin_client, url):
    def figures(chart, **filters):
        rows = sheets.read_rows(admin_client.get(url, {"csv": chart, **filters}).content)
        return [" ".join(row) for row in rows[1:]]

    return figures


def test_progress_counts_checked_and_accepted_units_apart(texts, figures):
    assert figures("by-text") == ["Első 4 2 0 2", "=Második 3 0 0 1"]
    totals = ["0 0 0", "3 0 0", "3 0 0", "3 0 0", "7 2 0"]
    assert figures("over-time") == [f"{days_ago(4 - n)} {each}" for n, each in enumerate(totals)]


def test_neither_bulk_decisions_nor_hasty_lines_flatter_the_curve(texts, figures):
    # Of és, fül, úr and ki, only és was right: ki was confirmed with its line, and then changed.
    assert figures("learning-curve") == ["Base model 4 25.0 50.0", "1 2 50.0 100.0"]
    assert figures("hardest") == ["Első 4 75.0", "=Második 2 50.0"]


def test_corrections_are_grouped_and_lead_to_their_places(texts, figures, admin_client, url):
    assert figures("corrections") == ["föl → fül fwl 2", "ur → úr vr 1", "ki → ky ky 1"]
    charts = {chart.name: chart for chart in admin_client.get(url).context["charts"]}
    for chart, forms in ("corrections", ["fül", "Fül"]), ("hardest", ["fül", "úr", "ky"]):
        places = admin_client.get(charts[chart].rows[0][0].url).context["places"]
        assert [hit.unit.form for hit, _proposed in places] == forms


def test_a_persons_work_is_kept_through_review_and_removal(texts, figures, project, editor):
    project.memberships.get(user=editor).delete()
    assert figures("by-person") == ["bela 4 0 1 25.0", "cili 4 2 0 0.0"]
    decide(texts[0], person("dani"), 0, "és", marks=1)
    assert figures("by-person", person=editor.pk) == ["bela 4 0 1 25.0"]


def test_filters(texts, figures, editor, admin_client, url):
    first, second = texts
    assert figures("by-text", text=second.pk) == ["=Második 3 0 0 1"]
    assert figures("by-person", printer=first.print.printer_id) == [
        "bela 4 0 1 25.0",
        "cili 1 2 0 0.0",
    ]
    assert figures("by-text", person=editor.pk) == ["Első 3 0 0 2"]
    assert figures("corrections", since=days_ago(2)) == ["ki → ky ky 1", "Föl → Fül Fwl 1"]
    assert figures("learning-curve", until=days_ago(3)) == ["Base model 4 25.0 50.0"]
    for value in "x", "9" * 30, "\x00", "0001-01-01", "9999-12-31":
        names = ["text", "printer", "person", "since", "until", "like", "page"]
        for page in url, f"{url}places/":
            assert admin_client.get(page, dict.fromkeys(names, value)).status_code == 200


def test_the_work_left_is_estimated_from_the_pace_of_checking(texts, admin_client, url):
    pace, days, _end = admin_client.get(url).context["forecast"]
    assert (pace, days) == (7 / 4, 2)


def test_figures_follow_undo_and_deletion(texts, figures, reviewer):
    first, second = texts
    assert len(figures("corrections")) == 3
    undo(first, reviewer, first.decisions.get(form="ky").action_id)
    Text.objects.filter(pk=second.pk).update(deleted_at=timezone.now())
    assert figures("by-person") == ["bela 4 0 0 0.0", "cili 0 2 0 "]
    assert figures("learning-curve") == ["Base model 4 50.0 75.0"]


def test_long_texts_are_counted_by_a_job(texts, admin_client, url, monkeypatch):
    monkeypatch.setattr(summaries, "SHORT_TEXT", 0)
    assert "still being counted" in admin_client.get(url).text
    assert admin_client.get(url, headers={"HX-Request": "true"}).status_code == 204
    run_jobs()
    figures = admin_client.get(url, headers={"HX-Request": "true"}).text
    assert "<td>bela</td>" in figures and "still being counted" not in figures
    propose(texts[0], FIRST.replace("mi .5", "mí .5"))
    assert "still being counted" not in admin_client.get(url).text


def test_figures_are_counted_before_anyone_asks(texts):
    sweeper.run_routines()
    run_jobs()
    assert not summaries.stale().exists()


def test_an_empty_project_says_what_to_do_next(admin_client, url):
    assert "Add your transcriptions" in admin_client.get(url).text
