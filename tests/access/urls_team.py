from antikva.projects.models import Role
from antikva.texts.models import Text
from tests.access.walk import Visit, Who
from tests.building import proposed_text


def visits(world):
    project, text = [world.project.pk], [world.text.pk]
    member = world.project.memberships.get(role=Role.EDITOR)
    assignment = member.assignments.create(text=world.text)
    waiting, approved = (proposed_text(world.project, "vala") for _ in range(2))
    Text.objects.filter(pk=waiting.pk).update(stage=Text.Stage.REVIEW)
    Text.objects.filter(pk=approved.pk).update(stage=Text.Stage.APPROVED)
    return [
        Visit("team:board", Who.READER, project),
        Visit("team:board", Who.ADMIN, project, post={"texts": text, "member": member.pk}),
        Visit("team:unassign", Who.ADMIN, [assignment.pk], post={}),
        *(
            Visit("team:review", Who.READER, text, {"list": name})
            for name in ("overrides", "uncertain", "comments", "inconsistencies")
        ),
        Visit("team:move", Who.EDITOR, text, post={"move": "submit"}),
        Visit("team:move", Who.REVIEWER, [waiting.pk], post={"move": "approve"}),
        Visit("team:move", Who.REVIEWER, [waiting.pk], post={"move": "send_back"}),
        Visit("team:move", Who.REVIEWER, [approved.pk], post={"move": "reopen"}),
    ]
