from django.urls import path

from antikva.catalogue import import_views, print_views, views

app_name = "catalogue"
urlpatterns = [
    path("projects/<int:project_id>/catalogue/", views.catalogue, name="list"),
    path("projects/<int:project_id>/catalogue/edit/", views.edit_in_bulk, name="edit"),
    path("projects/<int:project_id>/catalogue/printers/", views.merge_printers, name="printers"),
    path("projects/<int:project_id>/catalogue/import/", import_views.import_sheet, name="import"),
    path("projects/<int:project_id>/catalogue/add/", print_views.add, name="add"),
    path("prints/<int:print_id>/", print_views.details, name="print"),
    path("prints/<int:print_id>/attach/", print_views.attach, name="attach"),
    path("prints/<int:print_id>/delete/", print_views.remove, name="delete"),
    path("texts/<int:text_id>/excerpts/", print_views.list_excerpts, name="excerpts"),
]
