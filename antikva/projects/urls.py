from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from antikva.projects import account_views, people_views, views

app_name = "projects"
urlpatterns = [
    path("", views.home, name="home"),
    path("login/", LoginView.as_view(template_name="projects/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("link/<str:secret>/", account_views.follow_link, name="link"),
    path("password/", account_views.change_password, name="password"),
    path("accounts/", account_views.accounts, name="accounts"),
    path("accounts/<int:user_id>/reset/", account_views.reset_password, name="reset"),
    path("projects/<int:project_id>/people/", people_views.people, name="people"),
    path("members/<int:membership_id>/role/", people_views.change_role, name="role"),
    path("members/<int:membership_id>/remove/", people_views.remove, name="remove"),
    path("invitations/<int:link_id>/delete/", people_views.withdraw_invitation, name="withdraw"),
    path("projects/<int:project_id>/settings/", views.settings, name="settings"),
    path("projects/<int:project_id>/delete/", views.delete, name="delete"),
]
