from django.urls import path

from antikva.composition import views

app_name = "composition"
urlpatterns = [
    path("projects/<int:project_id>/composition/", views.composition, name="charts"),
    path("projects/<int:project_id>/sampling/", views.sampling_page, name="sampling"),
    path("prints/<int:print_id>/sampling/", views.verdict, name="verdict"),
]
