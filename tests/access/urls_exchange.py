from antikva.exchange import stored
from tests.access.walk import Visit, Who


def visits(world):
    project, text = [world.project.pk], [world.text.pk]
    source = world.text.files.create(name="a.txt", data=b"az", uploaded_by=world.admin)
    file = stored.save(world.project.pk, "a.txt", b"az")
    export = [world.project.exports.create(by=world.admin, name="a.txt", texts=text, file=file).pk]
    return [
        Visit("exchange:upload", Who.ADMIN, project),
        Visit("exchange:upload", Who.ADMIN, project, post={"pasted": "az"}),
        Visit("exchange:part", Who.ADMIN, project, post={}),
        Visit("exchange:previews", Who.ADMIN, project),
        Visit("exchange:correction", Who.ADMIN, text),
        Visit("exchange:images", Who.ADMIN, text),
        Visit("exchange:source", Who.READER, [*text, source.pk]),
        Visit("exchange:download", Who.READER, project),
        Visit("exchange:download", Who.READER, project, post={"texts": text, "format": "tei"}),
        Visit("exchange:export", Who.READER, export),
        Visit("exchange:file", Who.READER, export),
    ]
