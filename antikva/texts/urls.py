from django.urls import path

from antikva.texts import scan_views, views

SCAN = "texts/<int:text_id>/scans/<int:scan_id>/"

app_name = "texts"
urlpatterns = [
    path("projects/<int:project_id>/", views.text_list, name="list"),
    path("projects/<int:project_id>/sample/", views.add_sample, name="sample"),
    path("texts/<int:text_id>/details/", views.details, name="details"),
    path("texts/<int:text_id>/delete/", views.delete, name="delete"),
    path("texts/<int:text_id>/retry/", views.retry, name="retry"),
    path("texts/<int:text_id>/scans/", scan_views.screen_lines, name="scans"),
    path(SCAN, scan_views.image, name="scan"),
    path(f"{SCAN}place/", scan_views.place, name="place_scan"),
    path(f"{SCAN}delete/", scan_views.delete, name="delete_scan"),
]
