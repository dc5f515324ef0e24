from django.urls import path

from antikva.backups import views

app_name = "backups"
urlpatterns = [
    path("backups/", views.backups, name="list"),
    path("backups/new/", views.make, name="make"),
    path("backups/<str:name>", views.download, name="download"),
]
