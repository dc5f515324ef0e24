from tests.access.walk import Visit, Who


def visits(world):
    project, text = [world.project.pk], [world.text.pk]
    return [
        Visit("texts:list", Who.READER, project),
        Visit("texts:list", Who.READER, project, htmx=True),
        Visit("texts:upload", Who.ADMIN, project),
        Visit("texts:sample", Who.ADMIN, project, post={}),
        Visit("texts:details", Who.ADMIN, text),
        Visit("texts:delete", Who.ADMIN, text, post={}),
        Visit("texts:retry", Who.ADMIN, text, post={}),
        Visit("texts:download", Who.READER, text),
    ]
