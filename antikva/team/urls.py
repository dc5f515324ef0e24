from django.urls import path

from antikva.team import views

app_name = "team"
urlpatterns = [
    path("projects/<int:project_id>/work/", views.board, name="board"),
    path("assignments/<int:assignment_id>/delete/", views.unassign, name="unassign"),
    path("texts/<int:text_id>/review/", views.review_text, name="review"),
    path("texts/<int:text_id>/move/", views.move, name="move"),
]
