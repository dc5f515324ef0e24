from tests.access.walk import Visit, Who


def visits(world):
    project, text = [world.project.pk], [world.text.pk]
    scan = [*text, world.text.scans.create(name="1r.jpg", data=b"").pk]
    return [
        Visit("texts:list", Who.READER, project),
        Visit("texts:list", Who.READER, project, htmx=True),
        Visit("texts:sample", Who.ADMIN, project, post={}),
        Visit("texts:details", Who.ADMIN, text),
        Visit("texts:delete", Who.ADMIN, text, post={}),
        Visit("texts:retry", Who.ADMIN, text, post={}),
        Visit("texts:scans", Who.READER, text, query={"screen": 1, "all": ""}),
        Visit("texts:scan", Who.READER, scan),
        Visit("texts:place_scan", Who.ADMIN, scan, post={"label": ""}),
        Visit("texts:delete_scan", Who.ADMIN, scan, post={}),
    ]
