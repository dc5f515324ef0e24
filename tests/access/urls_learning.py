from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.learning.models import ModelVersion
from tests.access.walk import Visit, Who

FIGURES = dict.fromkeys(["units_learnt", "held_out", "right", "rival", "rival_right"], 0)


def visits(world):
    project, text = [world.project.pk], [world.text.pk]
    ModelVersion.objects.create(
        project=world.project,
        number=1,
        texts={},
        editions={},
        moved=[],
        learnt_from_imports=False,
        is_worse=False,
        **FIGURES,
    )
    edition = world.project.editions.create(kind="pairs", name="vr.tsv", data=b"vr\tur")
    rule = {"original": "w", "modern": "ü", "kind": "forbid"}
    ruled = world.project.rules.create(author=world.admin, **rule)
    sheet = {"file": SimpleUploadedFile("vr.tsv", b"v\tu")}
    return [
        Visit("learning:reestimate", Who.ADMIN, project, post={}),
        Visit("learning:versions", Who.ADMIN, project),
        Visit("learning:versions", Who.ADMIN, project, htmx=True),
        Visit("learning:version", Who.ADMIN, [*project, 1]),
        Visit("learning:use_version", Who.ADMIN, [*project, 1], post={}),
        Visit("learning:material", Who.ADMIN, project),
        Visit("learning:material", Who.ADMIN, project, post={"kind": "pairs", **sheet}),
        Visit("learning:remove_edition", Who.ADMIN, [edition.pk], post={}),
        Visit("learning:learn_from_imports", Who.ADMIN, project, post={"imports": "on"}),
        Visit("learning:own_model", Who.ADMIN, project, post={"shipped": ""}),
        Visit("learning:download_model", Who.ADMIN, project),
        Visit("learning:table", Who.READER, project),
        Visit("learning:export_table", Who.READER, project, {"format": "csv"}),
        Visit("learning:import_table", Who.REVIEWER, project, post=sheet),
        Visit("learning:preview", Who.REVIEWER, project, rule, htmx=True),
        Visit("learning:add_rule", Who.REVIEWER, project, post=rule),
        Visit("learning:remove_rule", Who.REVIEWER, [ruled.pk], post={}),
        Visit("learning:house_rules", Who.READER, project),
        Visit("learning:house_rules", Who.REVIEWER, project, post={"guidelines": "Új"}),
        Visit(
            "learning:explanation", Who.READER, text, {"original": "fwl", "form": "fül"}, htmx=True
        ),
        Visit("learning:completions", Who.READER, text, {"typed": "fü"}, htmx=True),
    ]
