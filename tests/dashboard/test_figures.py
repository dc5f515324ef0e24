from antikva.dashboard import figures
from tests.building import decide, undo


def test_figures_count_the_decisions_that_stand(proposed, project, admin, editor, admin_client):
    text = proposed("{es>és .9} {fwl>föl .6|fül .3} vala az")
    decide(text, admin, 0, "és")
    decide(text, editor, 1, "fül")
    decide(text, editor, 2, "vala", method="occurrences")
    undo(text, editor, decide(text, editor, 3, "az"))

    people = {row["action__author__username"]: row["checked"] for row in figures.by_editor(project)}
    assert people == {"anna": 1, "bela": 2}
    assert list(figures.by_version(project)) == [{"model_version": 0, "total": 2, "first": 1}]
    assert "50%" in admin_client.get(f"/projects/{project.pk}/dashboard/").text
