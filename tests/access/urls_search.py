from antikva.search import shelf
from antikva.search.lexicon import Lexicon
from tests.access.walk import Visit, Who


def visits(world):
    # The walk rolls each request back, and with it any terms that a search had added.
    shelf.store(world.text, Lexicon(world.project.pk))
    project, query = [world.project.pk], {"q": "f*"}
    return [
        Visit("search:concordance", Who.READER, project, query),
        Visit("search:concordance", Who.READER, project, {**query, "download": "csv"}),
        Visit("search:variants", Who.READER, project, query),
        Visit("search:frequencies", Who.READER, project),
        Visit("search:glossary", Who.READER, project),
        Visit("search:analyses", Who.READER, project),
        Visit("search:analyses", Who.ADMIN, project, post={}),
    ]
