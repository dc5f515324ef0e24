from tests.access.walk import Visit, Who


def visits(world):
    project, text, source = [world.project.pk], [world.text.pk], [world.text.print_id]
    spare = [world.project.prints.create(title="Szótár").pk]
    printer = world.project.printers.create(name="Hoffgreff")
    no_rows = {"form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0}
    return [
        Visit("catalogue:list", Who.READER, project),
        Visit("catalogue:list", Who.READER, project, {"download": "csv"}),
        Visit("catalogue:edit", Who.ADMIN, project, post={"prints": spare, "field": "place"}),
        Visit("catalogue:printers", Who.ADMIN, project),
        Visit("catalogue:printers", Who.ADMIN, project, post={"merge": printer.pk}),
        Visit("catalogue:import", Who.ADMIN, project),
        Visit("catalogue:import", Who.ADMIN, project, post={"table": '[["RMNy"], ["7"]]'}),
        Visit("catalogue:add", Who.ADMIN, project, post={"rmny": "7"}),
        Visit("catalogue:print", Who.READER, source),
        Visit("catalogue:print", Who.ADMIN, source, post={"rmny": "7"}),
        Visit("catalogue:attach", Who.ADMIN, spare, post={"text": world.text.pk}),
        Visit("catalogue:delete", Who.ADMIN, spare, post={}),
        Visit("catalogue:excerpts", Who.ADMIN, text),
        Visit("catalogue:excerpts", Who.ADMIN, text, post=no_rows),
    ]
