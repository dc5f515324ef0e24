from django.urls import path

from antikva.texts import views

app_name = "texts"
urlpatterns = [
    path("projects/<int:project_id>/", views.text_list, name="list"),
    path("projects/<int:project_id>/upload/", views.upload, name="upload"),
    path("projects/<int:project_id>/sample/", views.add_sample, name="sample"),
    path("texts/<int:text_id>/details/", views.details, name="details"),
    path("texts/<int:text_id>/delete/", views.delete, name="delete"),
    path("texts/<int:text_id>/retry/", views.retry, name="retry"),
    path("texts/<int:text_id>/download/", views.download, name="download"),
]
