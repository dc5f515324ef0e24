from django.urls import path

from antikva.proofreading import tool_views, views

app_name = "proofreading"
urlpatterns = [
    path("texts/<int:text_id>/", views.editor, name="editor"),
    path("texts/<int:text_id>/changes/", views.changes, name="changes"),
    path("texts/<int:text_id>/act/", views.act, name="act"),
    path("texts/<int:text_id>/unit/", views.details, name="details"),
    path("texts/<int:text_id>/bookmark/", views.bookmark, name="bookmark"),
    path("texts/<int:text_id>/occurrences/", tool_views.occurrences, name="occurrences"),
    path("texts/<int:text_id>/work/", tool_views.work, name="work"),
    path("texts/<int:text_id>/consistency/", tool_views.consistency, name="consistency"),
    path("texts/<int:text_id>/find/", tool_views.find, name="find"),
    path("texts/<int:text_id>/threshold/", tool_views.threshold, name="threshold"),
    path("texts/<int:text_id>/sample/", tool_views.sample, name="sample"),
]
