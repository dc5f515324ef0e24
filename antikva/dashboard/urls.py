from django.urls import include, path

from antikva.dashboard import views

app_name = "dashboard"
pages = [
    path("", views.overview, name="overview"),
    path("status/", views.status, name="status"),
    path("places/", views.corrected_places, name="places"),
]
urlpatterns = [path("projects/<int:project_id>/dashboard/", include(pages))]
