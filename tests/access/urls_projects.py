from antikva.projects import links
from antikva.projects.models import Role
from tests.access.walk import Visit, Who


def visits(world):
    project = [world.project.pk]
    secret = links.invitation(world.project, Role.READER).split("/")[-2]
    member = [world.project.memberships.get(role=Role.READER).pk]
    return [
        Visit("healthz", Who.ANYONE),
        Visit("set_language", Who.ANYONE, post={"language": "hu"}),
        Visit("projects:login", Who.ANYONE),
        Visit("projects:link", Who.ANYONE, [secret]),
        Visit("projects:logout", Who.LOGGED_IN, post={}),
        Visit("projects:password", Who.LOGGED_IN),
        Visit("projects:home", Who.LOGGED_IN),
        Visit("projects:home", Who.OWNER, post={"name": "Új"}),
        Visit("projects:accounts", Who.OWNER),
        Visit("projects:reset", Who.OWNER, [world.editor.pk], post={}),
        Visit("projects:people", Who.ADMIN, project),
        Visit("projects:people", Who.ADMIN, project, post={"role": Role.ADMIN}),
        Visit("projects:role", Who.ADMIN, member, post={"role": Role.ADMIN}),
        Visit("projects:remove", Who.ADMIN, member, post={}),
        Visit("projects:withdraw", Who.ADMIN, [world.project.links.get().pk], post={}),
        Visit("projects:settings", Who.ADMIN, project),
        Visit("projects:settings", Who.ADMIN, project, post={"name": "Új"}),
        Visit("projects:delete", Who.ADMIN, project, post={}),
    ]
