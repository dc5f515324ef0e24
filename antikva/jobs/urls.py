from django.urls import path

from antikva.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/<int:job_id>/retry/", views.retry, name="retry"),
    path("jobs/<int:job_id>/cancel/", views.cancel, name="cancel"),
]
