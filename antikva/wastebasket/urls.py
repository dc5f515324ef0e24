from django.urls import path

from antikva.wastebasket import views

app_name = "wastebasket"
urlpatterns = [
    path("projects/<int:project_id>/bring-back/", views.bring_back_project, name="project"),
    path("projects/<int:project_id>/bring-back/<int:text_id>/", views.bring_back_text, name="text"),
]
