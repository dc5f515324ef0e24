from django.urls import path

from antikva.learning import editor_views, views

app_name = "learning"
urlpatterns = [
    path("projects/<int:project_id>/reestimate/", views.reestimate, name="reestimate"),
    path("texts/<int:text_id>/explanation/", editor_views.explanation, name="explanation"),
    path("texts/<int:text_id>/completions/", editor_views.completions, name="completions"),
]
