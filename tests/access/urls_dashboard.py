from tests.access.walk import Visit, Who


def visits(world):
    project = [world.project.pk]
    return [
        Visit("dashboard:overview", Who.ADMIN, project),
        Visit("dashboard:overview", Who.ADMIN, project, {"csv": "by-text"}),
        Visit("dashboard:status", Who.ADMIN, project, htmx=True),
        Visit("dashboard:overview", Who.ADMIN, project, htmx=True),
        Visit("dashboard:places", Who.ADMIN, project),
    ]
