from django.urls import path

from antikva.dashboard import views

app_name = "dashboard"
urlpatterns = [path("projects/<int:project_id>/dashboard/", views.overview, name="overview")]
