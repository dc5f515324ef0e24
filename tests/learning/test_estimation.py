from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from antikva.jobs import runner
from antikva.jobs.models import Job, Kind
from antikva.learning import estimation, lessons, ranking, schedule, trials
from antikva.learning.recipes import Recipe, version_in_use
from antikva.learning.scopes import Scope
from antikva.projects.models import Project
from antikva.proofreading import places
from antikva.proofreading.commands import Accept, Decide
from antikva.proofreading.models import Action
from antikva.texts import uploads
from antikva.texts.models import Mark
from tests.building import TAUGHT, choice, decide, forms, perform, proposed_text, run_jobs, undo


def teach(text, by, taught):
    perform(text, by, Decide, choices=[choice(text, at, form) for at, form in enumerate(taught)])


def layers(text):
    known = Recipe.current(Scope.of(text)).knowledge()
    return [list(layer.units) for layer in (known.text, known.printer, known.project)]


def test_only_spelling_that_a_person_checked_is_learnt(proposed, admin):
    text = proposed("{ewrewk>örök .8} {meg vagyon>megvagyon .8} et {dns>dominus .5} az vala")
    decide(text, admin, 0, "örök,")
    decide(text, admin, 1, "megvagyon", stop=3)
    decide(text, admin, 3, "et", marks=Mark.FOREIGN.value)
    decide(text, admin, 4, "dominus", marks=Mark.EXPANDED.value)
    undo(text, admin, decide(text, admin, 5, "az"))
    perform(text, admin, Accept, threshold=0.99, revision=text.revision)
    assert lessons.runs(lessons.checked(text)) == [
        [("ewrewk", "örök"), ("meg vagyon", "megvagyon")]
    ]


def test_a_version_learns_reranks_and_can_be_left_again(upload, project, admin, post):
    text = upload(" ".join(TAUGHT) + " az nap raqog")
    guess = forms(text)[-1]
    teach(text, admin, [*TAUGHT.values(), "képtelenség"])
    post("reestimate/")
    version = version_in_use(project.pk)
    assert (version.units_learnt, version.texts[str(text.pk)]["size"]) == (7, 7)
    assert ("q", "gy") in [(move["original"], move["modern"]) for move in version.moved]
    assert forms(text)[6:] == ["képtelenség", "nap", "ragyog"] and guess != "ragyog"
    assert set(text.tokens.values_list("proposal__model_version", flat=True)) == {1}

    post("versions/0/use/")
    assert forms(text)[6:] == ["képtelenség", "nap", guess]
    Action.objects.update(created_at=timezone.now() - timedelta(seconds=1))
    decide(text, admin, 7, "nap")
    estimation.reestimate(project)
    assert version_in_use(project.pk) is None, "The admin's choice holds until they ask again"


def test_a_correction_counts_in_its_layer_until_it_is_undone(proposed, project, admin):
    own, sibling, other = texts = [proposed("az vr") for _ in range(3)]
    for text, name in zip(texts, ["Heltai", "heltai", "Vietor"], strict=True):
        text.print.printer = uploads.find_printer(project, name)
        text.print.save()
    stranger = proposed_text(Project.objects.create(name="Más"), "az vr")
    decided, lesson = decide(own, admin, 1, "úr"), [("vr", "úr")]
    for each in project, stranger.project:
        estimation.reestimate(each)
    assert layers(own) == [lesson, [], []]
    assert layers(sibling) == [[], lesson, []]
    assert layers(other) == [[], [], lesson]
    assert layers(stranger) == [[], [], []]
    undo(own, admin, decided)
    estimation.reestimate(project)
    assert layers(own) == layers(sibling) == [[], [], []]


def test_a_clearly_worse_version_is_kept_out_of_use(upload, project, admin, admin_client, post):
    text = upload("az mene ki " * 14)
    held_out = range(lessons.STRETCH_TOKENS, 2 * lessons.STRETCH_TOKENS)
    good, bad = ["az", "méne", "ki"] * 14, ["ez", "mén", "kő"] * 14
    perform(text, admin, Decide, choices=[choice(text, at, good[at]) for at in held_out])
    post("reestimate/")
    teach(text, admin, bad[: held_out.start])
    post("material/", kind="pairs", file="az mene ki\tez mén kő\n".encode() * 500)
    worse = project.versions.get(number=2)
    assert (worse.is_worse, worse.held_out, version_in_use(project.pk).number) == (True, 20, 1)
    assert worse.right < worse.rival_right
    page = admin_client.get(f"/projects/{project.pk}/dashboard/").text
    assert "Version 2 was clearly worse" in page


def test_a_failed_run_leaves_the_version_in_use(
    proposed, project, admin, admin_client, monkeypatch
):
    text = proposed("az vr")
    decide(text, admin, 1, "úr")
    estimation.reestimate(project)
    Job.objects.all().delete()
    decide(text, admin, 0, "az")
    monkeypatch.setattr(trials, "hold", lambda *_: 1 / 0)
    estimation.request(project)
    runner.run_due()
    assert [version.in_use for version in project.versions.all()] == [True]
    page = admin_client.get(f"/projects/{project.pk}/dashboard/").text
    assert "re-estimation failed" in page and "ZeroDivisionError" in page


def test_it_runs_by_itself_and_requests_pile_up_into_one(proposed, project, admin, monkeypatch):
    def runs():
        schedule.start_what_is_due()
        return Job.objects.filter(kind=Kind.REESTIMATE).unfinished().count()

    def age(by):
        Action.objects.update(created_at=timezone.now() - by)

    monkeypatch.setattr(schedule, "DECISIONS", 3)
    Project.objects.update(created_at=timezone.now() - timedelta(1))
    text = proposed("egy kettő három négy")
    assert runs() == 0
    teach(text, admin, ["egy", "kettő"])
    assert runs() == 0
    age(schedule.QUIET_SPELL)
    assert runs() == 1
    Job.objects.all().delete()
    decide(text, admin, 2, "három")
    assert runs() == 1
    estimation.request(project)
    estimation.request(project)
    assert runs() == 1
    age(schedule.COMMIT_TIME * 2)
    run_jobs()
    assert (runs(), project.versions.count()) == (0, 1)


def test_open_texts_are_reranked_first(proposed, project, editor, post):
    first, opened, last = (proposed("az vr") for _ in range(3))
    places.remember(editor, opened.tokens.first())
    post("versions/0/use/")
    ranked = Job.objects.filter(kind=Kind.RANK).order_by("finished_at")
    assert [job.text for job in ranked] == [opened, first, last]


def test_a_text_opened_while_it_waits_goes_ahead(proposed, project, editor):
    first, opened = proposed("az vr"), proposed("az vr")
    ranking.request_all(Scope(project.pk))
    places.remember(editor, opened.tokens.first())
    ranking.hurry_open_texts()
    assert [runner.claim().text, runner.claim().text] == [opened, first]


def test_a_text_given_another_printer_is_ranked_as_that_printers(upload, admin_client, post):
    text, sibling = upload("az nap raqog"), upload("raqog", printer="Heltai")
    rule = {"original": "q", "modern": "gy", "kind": "fix"}
    post(f"correspondences/add/?scope=printer-{sibling.print.printer_id}", **rule)
    assert forms(text)[-1] != "ragyog"
    admin_client.post(reverse("texts:details", args=[text.pk]), {"title": "T", "printer": "Heltai"})
    run_jobs()
    assert forms(text)[-1] == "ragyog"
