from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from antikva.projects import account_views, views

app_name = "projects"
urlpatterns = [
    path("", views.home, name="home"),
    path("login/", LoginView.as_view(template_name="projects/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("link/<str:secret>/", account_views.follow_link, name="link"),
    path("projects/<int:project_id>/people/", views.people, name="people"),
    path("projects/<int:project_id>/settings/", views.settings, name="settings"),
    path("projects/<int:project_id>/delete/", views.delete, name="delete"),
]
