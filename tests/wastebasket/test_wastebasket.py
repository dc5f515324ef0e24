from datetime import timedelta

from django.utils import timezone

from antikva.jobs import sweeper
from antikva.projects.models import Project, Role, User
from antikva.proofreading.commands import Decide
from antikva.texts.models import Print, Text
from antikva.wastebasket import purging
from tests.backups.installation import every_row, fill
from tests.building import choice, decide, forms, perform, undo

FWL = "{fwl>föl .6|fül .3} vala"


def was_deleted(row, days):
    type(row).objects.filter(pk=row.pk).update(deleted_at=timezone.now() - timedelta(days))


def test_a_text_comes_back_with_its_decisions(proposed, project, editor, admin_client):
    text = proposed(FWL, title="Elveszett")
    decide(text, editor, 0, "fül")
    admin_client.post(f"/texts/{text.pk}/delete/")
    was_deleted(text, 29.9)
    purging.purge()
    assert admin_client.get(f"/texts/{text.pk}/").status_code == 404
    path = f"/projects/{project.pk}/bring-back/{text.pk}/"
    assert path in admin_client.get(f"/projects/{project.pk}/").text

    assert "“Elveszett” is back" in admin_client.post(path, follow=True).text
    assert "fül" in admin_client.get(f"/texts/{text.pk}/").text
    assert text.decisions.current().get().form == "fül"


def test_a_project_comes_back_for_30_days_and_no_longer(project, admin_client):
    path = f"/projects/{project.pk}/bring-back/"
    was_deleted(project, 30.1)
    assert path not in admin_client.get("/").text
    assert admin_client.post(path).status_code == 404
    was_deleted(project, 29.9)
    assert path in admin_client.get("/").text
    assert admin_client.post(path, follow=True).status_code == 200
    assert Project.objects.get().deleted_at is None


def test_nothing_is_left_of_a_project_but_its_people(db, client, monkeypatch):
    monkeypatch.setattr(purging, "ROWS_PER_TRANSACTION", 70)
    project = fill().project
    client.force_login(User.objects.get(memberships__role=Role.ADMIN))
    for page in ("search/?q=az", "dashboard/"):
        assert client.get(f"/projects/{project.pk}/{page}").status_code == 200
    was_deleted(project, 30.1)
    purging.purge(seconds=60)
    assert [name for name, rows in every_row().items() if rows] == ["projects.User"]


def test_removing_a_text_spares_what_was_decided_from_it_in_others(proposed, editor):
    gone, staying = proposed(FWL), proposed(FWL)
    choices = [choice(text, 0, "fül") for text in (gone, staying)]
    action = perform(gone, editor, Decide, choices=choices, method="occurrences")
    was_deleted(gone, 30.1)
    purging.purge(seconds=60)
    assert Text.objects.get() == staying and Print.objects.get() == staying.print
    assert forms(staying) == ["fül", "vala"]
    undo(staying, editor, action)
    assert forms(staying) == ["föl", "vala"]


def test_workers_empty_the_wastebasket_unasked_and_the_catalogue_keeps_its_entry(proposed):
    text = proposed(FWL)
    Print.objects.update(rmny="353")
    was_deleted(text, 30.1)
    for _ in range(3):
        sweeper.run_routines()
    assert not Text.objects.exists() and Print.objects.exists()
