from tests.access.walk import Visit, Who


def visits(world):
    project = [world.project.pk]
    rules = {"words": 10, "percent": 5, "places": 2, "years": 5}
    return [
        Visit("composition:charts", Who.READER, project),
        Visit("composition:charts", Who.READER, project, {"csv": "by-year"}),
        Visit("composition:sampling", Who.READER, project),
        Visit("composition:sampling", Who.ADMIN, project, post=rules),
        Visit("composition:verdict", Who.READER, [world.text.print_id], htmx=True),
    ]
