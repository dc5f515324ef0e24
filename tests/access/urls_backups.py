from antikva.backups import shelf
from tests.access.walk import Visit, Who


def visits(world):
    return [
        Visit("backups:list", Who.OWNER),
        Visit("backups:download", Who.OWNER, [shelf.add(shelf.Reason.ASKED).name]),
        Visit("backups:make", Who.OWNER, post={}),
    ]
