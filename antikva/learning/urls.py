from django.urls import include, path

from antikva.learning import editor_views, rule_views, views

app_name = "learning"
in_project = [
    path("reestimate/", views.reestimate, name="reestimate"),
    path("versions/", views.versions, name="versions"),
    path("versions/<int:number>/", views.version, name="version"),
    path("versions/<int:number>/use/", views.use_version, name="use_version"),
    path("material/", views.material, name="material"),
    path("material/imports/", views.learn_from_imports, name="learn_from_imports"),
    path("model/own/", views.own_model, name="own_model"),
    path("model/download/", views.download_model, name="download_model"),
    path("correspondences/", rule_views.table, name="table"),
    path("correspondences/preview/", rule_views.preview, name="preview"),
    path("correspondences/add/", rule_views.add_rule, name="add_rule"),
    path("correspondences/export/", rule_views.export_table, name="export_table"),
    path("correspondences/import/", rule_views.import_table, name="import_table"),
    path("house-rules/", rule_views.house_rules, name="house_rules"),
]
urlpatterns = [
    path("projects/<int:project_id>/", include(in_project)),
    path("editions/<int:edition_id>/delete/", views.remove_edition, name="remove_edition"),
    path("rules/<int:rule_id>/delete/", rule_views.remove_rule, name="remove_rule"),
    path("texts/<int:text_id>/explanation/", editor_views.explanation, name="explanation"),
    path("texts/<int:text_id>/completions/", editor_views.completions, name="completions"),
]
